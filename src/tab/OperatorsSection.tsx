import * as React from 'react';
import type { Assessment } from '../assessment/assess';
import { conditionIf } from '../cluster/conditions';
import { healthLabels, stateLabels } from '../report/labels';
import { stateSince } from '../update/operator-times';
import type { OperatorStatus } from '../update/operators';
import { blameOf } from './findings/blame-of';
import { HealthStatus } from './HealthStatus';
import { Section } from './Section';
import { STATE_TONES, Status } from './Status';
import type { Column } from './tables/column';
import { DataTable } from './tables/DataTable';
import { sortedRows } from './tables/table-rows';
import { Age, NOTHING } from './text/Age';
import { DrawerLink } from './text/links';

const messageOf = ({ trouble, operator }: OperatorStatus): string =>
  (trouble ?? conditionIf(operator, 'Progressing', 'True'))?.message ?? '';

export function OperatorsSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const { update, findings, now, t } = assessment;
  if (update.operators.length === 0) return null;
  const [states, healths] = [stateLabels(t), healthLabels(t)];
  const blamed = blameOf(findings, 'ClusterOperator');
  const since = (status: OperatorStatus): number | undefined =>
    stateSince(status, update, assessment.evidence.operators.get(status.name)?.newPodAt);
  const urgency = ({ name, health, state }: OperatorStatus): number =>
    [blamed.has(name), health !== 'healthy', state === 'updating', true].indexOf(true);

  const columns: Column<OperatorStatus>[] = [
    {
      id: 'name',
      title: t('Name'),
      sortKey: ({ name }) => name,
      cell: ({ name }) => <DrawerLink to="operator" name={name} />,
    },
    {
      id: 'state',
      title: t('State'),
      sortKey: ({ state }) => Object.keys(states).indexOf(state),
      cell: ({ state }) => <Status tone={STATE_TONES[state]} text={states[state]} />,
    },
    {
      id: 'health',
      title: t('Health'),
      sortKey: ({ health }) => Object.keys(healths).indexOf(health),
      cell: ({ name, health }) => <HealthStatus health={health} isBlamed={blamed.has(name)} />,
    },
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ version }) => version,
      cell: ({ version }) => version ?? NOTHING,
    },
    {
      id: 'since',
      title: t('Since'),
      sortKey: since,
      cell: (status) => <Age since={since(status)} now={now} />,
    },
  ];
  return (
    <Section title={t('Operators')}>
      <DataTable
        table="operator"
        label={t('Operators')}
        rows={sortedRows(update.operators, urgency, false)}
        columns={columns}
        nameOf={({ name }) => name}
        noteOf={(status) => ({ finding: blamed.get(status.name), message: messageOf(status) })}
        search={{
          label: t('Filter by name or message'),
          textOf: (status) => `${status.name} ${messageOf(status)}`,
        }}
        choices={[
          {
            param: 'operatorState',
            anyLabel: t('Any state'),
            options: states,
            matches: ({ state }, value) => state === value,
          },
          {
            param: 'operatorHealth',
            anyLabel: t('Any health'),
            options: healths,
            matches: ({ health }, value) => health === value,
          },
        ]}
      />
    </Section>
  );
}
