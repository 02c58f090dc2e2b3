import { Label } from '@patternfly/react-core';
import * as React from 'react';
import { durationText } from '../../cluster/format';
import type { ClusterVersion } from '../../cluster/objects';
import { comparableDurations, type PastUpdate, pastUpdates } from '../../update/history';
import { median, OUTLIER_FACTOR } from '../../update/typical-duration';
import { Section } from '../Section';
import type { Column } from '../tables/column';
import { DataTable } from '../tables/DataTable';
import { NOTHING } from '../text/Age';
import { useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

export const PastUpdates = React.memo(function PastUpdates({
  version,
}: {
  version: ClusterVersion;
}): React.ReactElement | null {
  const t = useTranslate();
  const time = useTimeFormat();
  const past = pastUpdates(version);
  if (past.length === 0) return null;
  const outlierAbove = OUTLIER_FACTOR * (median(comparableDurations(past)) ?? Infinity);
  const isOutlier = ({ minutes = 0 }: PastUpdate): boolean => minutes > outlierAbove;
  // One update that took days would shrink every other bar to nothing, so the scale stops just past the outliers' limit.
  const scale = Math.min(1.2 * outlierAbove, Math.max(1, ...past.map(({ minutes = 0 }) => minutes)));

  const labelsOf = (update: PastUpdate): React.ReactNode => (
    <div className="update-status-plugin-row">
      {update.outcome === 'installed' && <Label isCompact>{t('Installation')}</Label>}
      {update.outcome === 'abandoned' && (
        <Label isCompact color="orange">
          {t('Abandoned')}
        </Label>
      )}
      {update.forced && (
        <Label isCompact color="orange">
          {t('Forced')}
        </Label>
      )}
      {update.multiArch && (
        <Label isCompact color="purple">
          {t('Multi-arch')}
        </Label>
      )}
      {isOutlier(update) && (
        <Label isCompact status="warning" variant="outline">
          {t('Unusually long')}
        </Label>
      )}
    </div>
  );
  const durationOf = (update: PastUpdate): React.ReactNode =>
    update.minutes === undefined ? (
      NOTHING
    ) : (
      <div className="update-status-plugin-duration">
        <span>{durationText(update.minutes, t)}</span>
        <span className="update-status-plugin-timeline__track" aria-hidden>
          <span
            className={`update-status-plugin-bar update-status-plugin-bar--${isOutlier(update) ? 'outlier' : 'running'}`}
            style={{ width: `${String(Math.min(100, (100 * update.minutes) / scale))}%` }}
          />
        </span>
      </div>
    );
  const columns: Column<PastUpdate>[] = [
    {
      id: 'version',
      title: t('Version'),
      sortKey: ({ to }) => to,
      cell: ({ from, to }) => (from && from !== to ? `${from} → ${to}` : to),
    },
    {
      id: 'started',
      title: t('Started'),
      sortKey: ({ startedAt }) => startedAt,
      cell: ({ startedAt }) => (startedAt === undefined ? NOTHING : time.full(startedAt)),
    },
    { id: 'duration', title: t('Control plane took'), sortKey: ({ minutes }) => minutes, cell: durationOf },
    { id: 'notes', title: t('Notes'), cell: labelsOf },
  ];
  return (
    <Section title={t('Past updates')}>
      <DataTable
        table="history"
        label={t('Past updates')}
        rows={past}
        columns={columns}
        nameOf={({ to, startedAt }) => `${to}@${String(startedAt)}`}
      />
    </Section>
  );
});
