import { Label } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { HistoryRow, UpdateRecord } from '../../../assessment/history';
import { pausesText, softwareParts, untimedText, versionsText } from '../../../assessment/wording';
import { groupBy } from '../../../shared/ordering';
import { durationText } from '../../../shared/text';
import { SoftwareChange } from '../nodes/SoftwareChange';
import { Facts, FoldedSection, Section } from '../sections';
import { DataTable } from '../tables/DataTable';
import type { Column } from '../tables/Table';
import { DrawerLink } from '../text/links';
import { NOTHING, useClock } from '../time';
import { Timeline } from '../timeline/Timeline';
import '../timeline/timeline.css';
import { useTranslate } from '../useTranslate';
import './record.css';
import { RecordEnd } from './RecordEnd';

interface SlowestProps {
  of: 'operator' | 'node';
  title: string;
  durations: UpdateRecord['nodes'];
}

function Slowest({ of, title, durations: { slowest, untimed } }: SlowestProps): React.ReactElement | null {
  const t = useTranslate();
  if (slowest.length + untimed.length === 0) return null;
  return (
    <Section level="h3" title={title} testId={`slowest-${of}s`}>
      {slowest.map(({ name, minutes }) => (
        <div key={name} className="update-status-plugin-record__duration">
          <DrawerLink to={of} name={name} />
          <span className="update-status-plugin-unbroken">
            {t('about {{likely}}', { likely: durationText(Math.round(minutes), t) })}
          </span>
        </div>
      ))}
      <div className="update-status-plugin-subtle">{untimedText(untimed, t)}</div>
    </Section>
  );
}

function Software({ software }: Pick<UpdateRecord, 'software'>): React.ReactElement {
  const t = useTranslate();
  // Pools nearly always run the same, and then share one table.
  const groups = groupBy(software, ({ before, after }) =>
    softwareParts(t)
      .flatMap(([, valueOf]) => [valueOf(before), valueOf(after)])
      .join(),
  );
  return (
    <div className="update-status-plugin-stack update-status-plugin-record__software">
      {[...groups].map(([key, pools]) => {
        const names = pools.map(({ pool }) => pool).join(', ');
        const title = groups.size === 1 ? t('Node software') : t('Node software of {{names}}', { names });
        return (
          <Section key={key} level="h3" title={title}>
            <SoftwareChange before={pools[0].before} after={pools[0].after} />
          </Section>
        );
      })}
    </div>
  );
}

export function LastUpdate({
  record,
  assessment,
}: {
  record: UpdateRecord;
  assessment: Assessment;
}): React.ReactElement {
  const t = useTranslate();
  const { route, isRecent, timeline, pauses, operators, nodes, software } = record;
  const clock = useClock();
  return (
    <FoldedSection id="record" title={t('Last update')} summary={route} isCurrent={isRecent}>
      {timeline.length > 0 && <Timeline rows={timeline} />}
      {pauses.length > 0 && (
        <Facts inRow facts={[[t('Paused'), pausesText(record, clock.near, t), 'pauses']]} />
      )}
      <div className="update-status-plugin-record">
        <Slowest of="operator" title={t('Slowest cluster Operators')} durations={operators} />
        <Slowest of="node" title={t('Slowest nodes')} durations={nodes} />
        <Software software={assessment.comparison?.software ?? software} />
      </div>
      <RecordEnd assessment={assessment} />
    </FoldedSection>
  );
}

function Notes({ update }: { update: HistoryRow }): React.ReactElement {
  const t = useTranslate();
  const labels = [
    [update.outcome === 'installed', 'grey', t('Installation')],
    [update.outcome === 'abandoned', 'orange', t('Abandoned')],
    [update.forced, 'orange', t('Forced')],
    [update.multiArch, 'purple', t('Migration to multi-architecture')],
    [update.isUnusuallyLong, 'yellow', t('Unusually long')],
  ] as const;
  return (
    <div className="update-status-plugin-row">
      {labels
        .filter(([applies]) => applies)
        .map(([, color, text]) => (
          <Label key={text} isCompact color={color}>
            {text}
          </Label>
        ))}
    </div>
  );
}

function HistoryTable({ history }: { history: readonly HistoryRow[] }): React.ReactElement {
  const t = useTranslate();
  const clock = useClock();
  // One update that took days would shrink every other bar to nothing, so it only fills the scale.
  const scale =
    1.5 * Math.max(1, ...history.map(({ minutes = 0, isUnusuallyLong }) => (isUnusuallyLong ? 0 : minutes)));
  const durationCell = ({ minutes, isUnusuallyLong }: HistoryRow): React.ReactNode =>
    minutes === undefined ? (
      NOTHING
    ) : (
      <div className="update-status-plugin-duration">
        <span>{durationText(minutes, t)}</span>
        <span className="update-status-plugin-timeline__track" aria-hidden>
          <span
            className={`update-status-plugin-bar update-status-plugin-bar--${isUnusuallyLong ? 'slow' : 'running'}`}
            style={{ width: `${Math.min(100, (100 * minutes) / scale)}%` }}
          />
        </span>
      </div>
    );
  const columns: Column<HistoryRow>[] = [
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ to }) => to,
      cell: ({ from, to }) => versionsText(from, to),
    },
    {
      id: 'started',
      title: t('Started'),
      sortKey: ({ startedAt }) => startedAt,
      cell: ({ startedAt }) => (startedAt === undefined ? NOTHING : clock.full(startedAt)),
    },
    {
      id: 'duration',
      title: t('Control plane duration'),
      sortKey: ({ minutes }) => minutes,
      cell: durationCell,
    },
    { id: 'notes', title: t('Notes'), cell: (update) => <Notes update={update} /> },
  ];
  const rows = history.map((update) => ({ ...update, name: `${update.to}@${String(update.startedAt)}` }));
  return <DataTable table="history" label={t('Past updates')} rows={rows} columns={columns} />;
}

export function PastUpdates({ assessment }: { assessment: Assessment }): React.ReactElement | null {
  const { history, stage } = assessment;
  const t = useTranslate();
  if (history.length === 0) return null;
  const count = history.filter(({ outcome }) => outcome !== 'installed').length;
  const summary = t('{{count}} updates', { count, defaultValue_one: '{{count}} update' });
  return (
    <FoldedSection id="history" title={t('Past updates')} summary={summary} isCurrent={stage === 'none'}>
      <HistoryTable history={history} />
    </FoldedSection>
  );
}
