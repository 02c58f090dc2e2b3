import * as React from 'react';
import { withoutRepeats } from '../../../assessment/finding-parts';
import type { DrainRow, NextUpdate } from '../../../assessment/next-update';
import { Facts } from '../Facts';
import { Status, type Tone } from '../Status';
import { FindingList } from '../findings/Findings';
import { Fold, Section } from '../sections';
import { DataTable } from '../tables/DataTable';
import type { Column } from '../tables/Table';
import { DrawerLink } from '../text/links';
import { useTranslate } from '../useTranslate';
import { Checks } from './Checks';
import { TargetPicker } from './TargetPicker';

const STATE_TONES: Record<NextUpdate['state'], Tone> = {
  ready: 'done',
  blocked: 'warning',
  incomplete: 'unknown',
};

function Drains({ drains }: Pick<NextUpdate, 'drains'>): React.ReactElement {
  const t = useTranslate();
  const columns: Column<DrainRow>[] = [
    { id: 'name', title: t('Node'), cell: ({ name }) => <DrawerLink to="node" name={name} /> },
    {
      id: 'problems',
      title: t('Forecast'),
      cell: ({ problems }) => problems.map((text, index) => <div key={index}>{text}</div>),
    },
  ];
  const title = t('Drain forecast for {{count}} affected nodes', {
    count: drains.length,
    defaultValue_one: 'Drain forecast for {{count}} affected node',
  });
  const search = { label: t('Filter by name'), textOf: ({ name }: DrainRow) => name };
  return (
    <Fold title={title} testId="drains">
      <DataTable table="drains" label={title} rows={drains} columns={columns} search={search} />
    </Fold>
  );
}

export function Preflight({ nextUpdate }: { nextUpdate: NextUpdate }): React.ReactElement {
  const t = useTranslate();
  const { state, isReading, headline, offers, durations, groups, drains, checks, gapSteps } =
    withoutRepeats(nextUpdate);
  return (
    <Section title={t('Pre-flight check')} testId="readiness">
      <TargetPicker offers={offers} />
      <strong aria-live="polite" aria-busy={isReading} data-test="readiness-state" data-state={state}>
        <Status tone={isReading && state !== 'blocked' ? 'waiting' : STATE_TONES[state]} text={headline} />
      </strong>
      {durations.length > 0 && (
        <Facts inRow facts={durations.map(([label, value]) => [label, value, 'duration'])} />
      )}
      <Checks checks={checks} gapSteps={gapSteps} />
      {drains.length > 0 && <Drains drains={drains} />}
      {groups.map(({ id, title, findings }) => (
        <Section key={id} level="h3" title={title} testId={`readiness-${id}`}>
          <FindingList findings={findings} />
        </Section>
      ))}
    </Section>
  );
}
