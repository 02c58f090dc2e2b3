import * as React from 'react';
import type { Assessment } from '../../assessment/assess';
import { rangeText, releaseName, versionsText } from '../../assessment/wording';
import { MINUTE } from '../../cluster/time';
import type { Translate } from '../../cluster/translate';
import { type Fact, Facts } from '../Facts';
import { Age } from '../text/Age';
import { type TimeFormat, useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

function idleFacts({ history: [last], channel }: Assessment, time: TimeFormat, t: Translate): Fact[] {
  if (!last) return [];
  const { from, to, controlPlaneFinishedAt, outcome } = last;
  const isInstall = outcome === 'installed';
  return [
    [t('Last update'), isInstall ? t('None since the installation') : versionsText(from, to), 'last-update'],
    [
      isInstall ? t('Installed') : t('Control plane finished'),
      controlPlaneFinishedAt !== undefined && time.full(controlPlaneFinishedAt),
    ],
    [t('Channel'), channel],
  ];
}

function runningFacts(assessment: Assessment, stale: boolean, time: TimeFormat, t: Translate): Fact[] {
  const { stage, startedAt, requested, lastMove, now } = assessment;
  const estimate = stale ? undefined : assessment.estimate;
  const inMinutes = (minutes: number): string => time.near(now + minutes * MINUTE);
  const none = stale ? t('No estimate while the data is old') : assessment.noEstimateReason;
  const controlPlane = estimate?.controlPlaneMinutes;
  return [
    [t('Elapsed'), startedAt !== undefined && <Age since={startedAt} />, 'elapsed'],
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
    [t('Last move'), lastMove, 'last-move'],
    [t('Also requested'), stage !== 'release' && releaseName(requested)],
  ];
}

export function TimeFacts({
  assessment,
  stale,
}: {
  assessment: Assessment;
  stale: boolean;
}): React.ReactElement {
  const t = useTranslate();
  const time = useTimeFormat();
  const facts =
    assessment.stage === 'none' ? idleFacts(assessment, time, t) : runningFacts(assessment, stale, time, t);
  return <Facts inRow facts={facts} />;
}
