import * as React from 'react';
import { healthLabels, stateLabels } from '../../../assessment/labels';
import type { OperatorRow } from '../../../assessment/operator-rows';
import type { Translate } from '../../../shared/translate';
import { DataTable } from '../tables/DataTable';
import { ageColumn, type Column } from '../tables/Table';
import { sortedRows } from '../tables/table-rows';
import { NOTHING } from '../text/Age';
import { DrawerLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { HealthStatus, StateStatus } from './OperatorStatus';

export const needsAttention = ({ health, blame }: OperatorRow): boolean =>
  blame !== undefined || health !== 'healthy';

const urgency = ({ blame, health, state }: OperatorRow): number =>
  [blame !== undefined, health !== 'healthy', state === 'updating', state === 'waiting', true].indexOf(true);

function hasHealth(row: OperatorRow, value: string): boolean {
  if (value === 'trouble') return needsAttention(row);
  return value === 'healthy' ? !needsAttention(row) : row.health === value;
}

function columnsOf(t: Translate): Column<OperatorRow>[] {
  const [states, healths] = [Object.keys(stateLabels(t)), Object.keys(healthLabels(t))];
  return [
    {
      id: 'name',
      title: t('Name'),
      sortKey: ({ name }) => name,
      cell: ({ name }) => <DrawerLink to="operator" name={name} />,
    },
    {
      id: 'state',
      title: t('State'),
      sortKey: ({ state }) => states.indexOf(state),
      cell: (row) => <StateStatus row={row} />,
    },
    {
      id: 'health',
      title: t('Health'),
      sortKey: (row) => healths.indexOf(row.health) - (row.blame ? 0.5 : 0),
      cell: (row) => <HealthStatus row={row} />,
    },
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ version }) => version,
      cell: ({ version }) => version ?? NOTHING,
    },
    ageColumn(t('Time in state')),
  ];
}

export function OperatorTable({ operators }: { operators: readonly OperatorRow[] }): React.ReactElement {
  const t = useTranslate();
  const columns = React.useMemo(() => columnsOf(t), [t]);
  return (
    <DataTable
      table="operator"
      label={t('Cluster Operators')}
      rows={sortedRows(operators, urgency, false)}
      columns={columns}
      search={{ label: t('Filter by name or message'), textOf: ({ name, message }) => `${name} ${message}` }}
      choices={[
        {
          param: 'operatorState',
          anyLabel: t('Any state'),
          options: stateLabels(t),
          matches: ({ state }, value) => state === value,
        },
        {
          param: 'operatorHealth',
          anyLabel: t('Any health'),
          options: { trouble: t('Needs attention'), ...healthLabels(t) },
          matches: hasHealth,
        },
      ]}
    />
  );
}
