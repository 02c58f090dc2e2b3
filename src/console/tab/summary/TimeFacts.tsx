import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { rangeText, releaseName } from '../../../assessment/wording';
import { durationText, nameList } from '../../../shared/format';
import { MINUTE, minutesBetween } from '../../../shared/time';
import type { Translate } from '../../../shared/translate';
import { type Fact, Facts } from '../Facts';
import { Age } from '../text/Age';
import { type TimeFormat, useTimeFormat } from '../useTimeFormat';
import { useTranslate } from '../useTranslate';

function idleFacts({ lastUpdate, history, channel }: Assessment, time: TimeFormat, t: Translate): Fact[] {
  const channelFact: Fact = [t('Channel'), channel];
  if (!lastUpdate) {
    const installedAt = history.find(({ outcome }) => outcome === 'installed')?.endedAt;
    return [[t('Installed'), installedAt !== undefined && time.full(installedAt)], channelFact];
  }
  const { route, startedAt, controlPlaneFinishedAt, finishedAt } = lastUpdate;
  const after = (end: number): string =>
    t('{{time}}, after {{duration}}', {
      time: time.near(end),
      duration: durationText(minutesBetween(startedAt, end), t),
    });
  return [
    [t('Last update'), route, 'last-update'],
    [t('Control plane finished'), after(controlPlaneFinishedAt)],
    [
      t('Finished, workers included'),
      finishedAt === undefined ? t('Unknown') : after(finishedAt),
      'finished',
    ],
    channelFact,
  ];
}

function runningFacts(assessment: Assessment, time: TimeFormat, t: Translate): Fact[] {
  const { stage, startedAt, requested, lastMove, estimate, noEstimateReason, now } = assessment;
  const inMinutes = (minutes: number): string => time.near(now + minutes * MINUTE);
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
        : noEstimateReason,
      'time-left',
    ],
    [
      t('Control plane done'),
      controlPlane !== undefined && t('around {{time}}', { time: inMinutes(controlPlane) }),
      'control-plane-finish',
    ],
    [t('Last progress'), lastMove, 'last-move'],
    [t('ClusterVersion waits on'), nameList(assessment.waitingOn, t), 'waiting-on'],
    [t('Also requested'), stage !== 'release' && releaseName(requested)],
  ];
}

export function TimeFacts({ assessment }: { assessment: Assessment }): React.ReactElement {
  const t = useTranslate();
  const time = useTimeFormat();
  const facts =
    assessment.stage === 'none' ? idleFacts(assessment, time, t) : runningFacts(assessment, time, t);
  return <Facts inRow facts={facts} />;
}
