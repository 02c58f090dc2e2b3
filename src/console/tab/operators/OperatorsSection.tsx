import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { OperatorRow } from '../../../assessment/rows';
import { healthLabels, stateLabels } from '../../../assessment/wording';
import type { Translate } from '../../../shared/text';
import { AttentionCount, healthLook, isUnderWay, StageStatusLine, stateLook, Status } from '../Status';
import { FoldedSection } from '../sections';
import { type Choice, DataTable } from '../tables/DataTable';
import { ageColumn, type Column, nameColumn, statusCell } from '../tables/Table';
import { sortedRows } from '../tables/table-rows';
import { useTranslate } from '../useTranslate';

const needsAttention = ({ health, mark }: OperatorRow): boolean => mark !== undefined || health !== 'healthy';

const urgency = ({ mark, health, state }: OperatorRow): number =>
  [mark !== undefined, health !== 'healthy', state === 'updating', state === 'waiting', true].indexOf(true);

function operatorColumns(t: Translate): Column<OperatorRow>[] {
  const states = Object.keys(stateLabels(t));
  const healths = Object.keys(healthLabels(t));
  return [
    nameColumn('operator', t('Name')),
    {
      id: 'state',
      title: t('State'),
      sortKey: ({ state }) => states.indexOf(state),
      ...statusCell(stateLook, t),
    },
    {
      id: 'health',
      title: t('Health'),
      sortKey: (row) => healths.indexOf(row.health) - (row.mark ? 0.5 : 0),
      ...statusCell(healthLook, t),
    },
    { id: 'version', title: t('Version'), sortKey: ({ version }) => version },
    ageColumn(t('Time in state')),
  ];
}

const operatorChoices = (t: Translate): Choice<OperatorRow>[] => [
  {
    param: 'operatorState',
    anyLabel: t('Any state'),
    options: stateLabels(t),
    valuesOf: ({ state }) => [state],
  },
  {
    param: 'operatorHealth',
    anyLabel: t('Any health'),
    options: { trouble: t('Needs attention'), ...healthLabels(t) },
    valuesOf: (row) =>
      needsAttention(row) ? ['trouble', row.health !== 'healthy' && row.health] : ['healthy'],
  },
];

export function OperatorsSection({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const t = useTranslate();
  const { operators, stages } = assessment;
  const columns = React.useMemo(() => operatorColumns(t), [t]);
  const count = operators.length;
  if (count === 0) return null;
  const stage = stages.find(({ id }) => id === 'operators');
  // Reboots make operators unhealthy for minutes, so during an update only those in a finding count.
  const troubled = operators.filter((row) => (stage ? row.mark : needsAttention(row)));
  const summary = (
    <>
      {stage && <StageStatusLine state={stage.state} count={stage.count} />}
      <AttentionCount count={troubled.length} />
      {!stage && troubled.length === 0 && (
        <Status
          tone="done"
          text={t('{{count}} are healthy', { count, defaultValue_one: '{{count}} is healthy' })}
        />
      )}
    </>
  );
  return (
    <FoldedSection
      id="operator"
      title={t('Cluster Operators')}
      summary={summary}
      isCurrent={stage !== undefined && isUnderWay(stage.state)}
    >
      <DataTable
        table="operator"
        label={t('Cluster Operators')}
        rows={sortedRows(operators, urgency, false)}
        columns={columns}
        filterLabel={t('Filter cluster Operators')}
        choices={operatorChoices(t)}
      />
    </FoldedSection>
  );
}
