import * as React from 'react';
import { softwareParts } from '../../../assessment/wording';
import type { NodeInfo } from '../../../cluster/objects';
import { type Column, Table } from '../tables/Table';
import { ClusterText } from '../text/ClusterText';
import { useTranslate } from '../useTranslate';
import './nodes.css';

type Moment = 'before' | 'after';

export function SoftwareChange(software: Record<Moment, NodeInfo | undefined>): React.ReactElement {
  const t = useTranslate();
  const rows = softwareParts(t).map(([name, valueOf]) => ({ name, valueOf }));
  const column = (id: Moment, title: string): Column<(typeof rows)[number]> => ({
    id,
    title,
    cell: ({ valueOf }) => <ClusterText text={valueOf(software[id]) ?? t('Unknown')} />,
  });
  return (
    <Table
      table="software"
      label={t('Software before and after the update')}
      className="update-status-plugin-software"
      rows={rows}
      columns={[
        {
          id: 'part',
          title: t('Part'),
          cell: ({ name }) => <span className="update-status-plugin-unbroken">{name}</span>,
        },
        column('before', t('Before')),
        column('after', t('After')),
      ]}
    />
  );
}
