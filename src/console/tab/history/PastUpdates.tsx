import { Label } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import type { HistoryRow } from '../../../assessment/history';
import { versionsText } from '../../../assessment/wording';
import { durationText } from '../../../shared/text';
import { FoldedSection } from '../sections';
import { DataTable } from '../tables/DataTable';
import type { Column } from '../tables/Table';
import { NOTHING, useClock } from '../time';
import { useTranslate } from '../useTranslate';
import '../timeline/timeline.css';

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
