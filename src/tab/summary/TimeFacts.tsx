import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { lastMoveText, noEstimateReason, rangeText } from '../../assessment/summary';
import { durationText } from '../../cluster/format';
import { MINUTE, minutesBetween } from '../../cluster/time';
import { pastUpdates } from '../../update/history';
import { type Fact, Facts } from '../Facts';
import { Age } from '../text/Age';
import { type TimeFormat, useTimeFormat } from '../useTimeFormat';

function lastUpdateFacts({ update, now, t }: Assessment, time: TimeFormat): Fact[] {
  const [last] = pastUpdates(update.version);
  if (!last) return [];
  const { from, to, endedAt, minutes, outcome } = last;
  const isInstall = outcome === 'installed';
  const ago =
    endedAt !== undefined &&
    t('{{time}} ({{duration}} ago)', {
      time: time.full(endedAt),
      duration: durationText(minutesBetween(endedAt, now), t),
    });
  return [
    [t('Last update'), isInstall ? t('None since the installation') : `${from ?? ''} → ${to}`, 'last-update'],
    [isInstall ? t('Installed') : t('Finished'), ago],
    [t('Control plane took'), !isInstall && minutes !== undefined && durationText(minutes, t)],
    [t('Channel'), update.version.spec?.channel],
  ];
}

function runningFacts(assessment: Assessment, time: TimeFormat, stale: boolean): Fact[] {
  const { update, now, t } = assessment;
  const estimate = stale ? undefined : assessment.estimate;
  const inMinutes = (minutes: number): string => time.near(now + minutes * MINUTE, now);
  const none = stale ? t('No estimate while the data is old') : noEstimateReason(assessment);
  const controlPlane = estimate?.controlPlaneMinutes;
  return [
    [t('Elapsed'), update.startedAt !== undefined && <Age since={update.startedAt} now={now} />, 'elapsed'],
    [
      t('Time left'),
      estimate
        ? t('{{range}}, around {{time}}', {
            range: rangeText(estimate, t),
            time: inMinutes(estimate.likelyMinutes),
          })
        : none,
      'time-left',
    ],
    [
      t('Control plane done'),
      controlPlane !== undefined && t('around {{time}}', { time: inMinutes(controlPlane) }),
      'control-plane-finish',
    ],
    [t('Last move'), lastMoveText(assessment), 'last-move'],
    [t('Also requested'), update.stage !== 'release' && update.request?.label],
  ];
}

export function TimeFacts({
  assessment,
  stale,
}: {
  assessment: Assessment;
  stale: boolean;
}): React.ReactElement {
  const time = useTimeFormat();
  const facts =
    assessment.update.stage === 'none'
      ? lastUpdateFacts(assessment, time)
      : runningFacts(assessment, time, stale);
  return <Facts inRow facts={facts} />;
}
