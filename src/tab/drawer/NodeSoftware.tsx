import { Table, Tbody, Td, Th, Thead, Tr } from '@patternfly/react-table';
import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import type { NodeInfo } from '../../cluster/objects';
import { poolSoftware, softwareOf } from '../../update/node-software';
import type { NodeStatus } from '../../update/nodes';
import { Facts } from '../Facts';
import { shortOs } from '../nodes/software-text';
import { ClusterText } from '../text/ClusterText';

/** A node keeps no record of what it ran before, and learns what it will run only on booting it; its pool's other nodes tell. */
export function NodeSoftware({
  node,
  assessment: { update, t },
}: {
  node: NodeStatus;
  assessment: Assessment;
}): React.ReactElement {
  const pool = update.pools.find(({ name }) => name === node.pool);
  const peers = React.useMemo(() => pool && poolSoftware(pool), [pool]);
  const own = softwareOf(node);
  const parts: [string, (info: NodeInfo | undefined) => string | undefined][] = [
    [t('OS'), (info) => shortOs(info?.osImage)],
    [t('Kernel'), (info) => info?.kernelVersion],
    [t('Kubelet'), (info) => info?.kubeletVersion],
    [t('Runtime'), (info) => info?.containerRuntimeVersion],
  ];
  if (!peers || update.stage === 'none')
    return <Facts facts={parts.map(([title, valueOf]) => [title, valueOf(own)])} />;

  // A node that is back from its reboot already runs the new OS.
  const hasBooted = node.reached || node.phase === 'finishing';
  const [before, after] = hasBooted ? [peers.before, own] : [own, peers.after];
  return (
    <Table
      variant="compact"
      gridBreakPoint=""
      className="update-status-plugin-drawer__table"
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
        {parts.map(([title, valueOf]) => (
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
