import { Table, Tbody, Td, Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import { softwareParts } from '../../../assessment/wording';
import type { NodeInfo } from '../../../cluster/objects';
import { ClusterText } from '../text/ClusterText';
import { useTranslate } from '../useTranslate';
import './nodes.css';

interface SoftwareChangeProps {
  before: NodeInfo | undefined;
  after: NodeInfo | undefined;
}

export function SoftwareChange({ before, after }: SoftwareChangeProps): React.ReactElement {
  const t = useTranslate();
  return (
    <Table
      variant="compact"
      gridBreakPoint=""
      className="update-status-plugin-software"
      aria-label={t('Software before and after the update')}
      data-test="software"
    >
      <Thead>
        <Tr>
          <Th>{t('Part')}</Th>
          <Th>{t('Before')}</Th>
          <Th>{t('After')}</Th>
        </Tr>
      </Thead>
      <Tbody>
        {softwareParts(t).map(([title, valueOf]) => (
          <Tr key={title}>
            <Td modifier="nowrap">{title}</Td>
            {[before, after].map((info, index) => (
              <Td key={index}>
                <ClusterText text={valueOf(info) ?? t('Unknown')} />
              </Td>
            ))}
          </Tr>
        ))}
      </Tbody>
    </Table>
  );
}
