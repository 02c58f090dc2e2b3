import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { rangeText, releaseName } from '../../../assessment/wording';
import { nameList } from '../../../shared/format';
import { MINUTE } from '../../../shared/time';
import type { Translate } from '../../../shared/translate';
import { type Fact, Facts } from '../Facts';
import { Age, type Clock, useClock } from '../time';
import { useTranslate } from '../useTranslate';

function idleFacts({ lastUpdate, history, channel }: Assessment, clock: Clock, t: Translate): Fact[] {
  const channelFact: Fact = [t('Channel'), channel];
  if (!lastUpdate) {
    const installedAt = history.find(({ outcome }) => outcome === 'installed')?.endedAt;
    return [[t('Installed'), installedAt !== undefined && clock.full(installedAt)], channelFact];
  }
  const { route, startedAt, controlPlaneFinishedAt, finishedAt } = lastUpdate;
  const after = (end: number): string =>
    t('{{time}}, after {{duration}}', {
      time: clock.near(end),
      duration: clock.duration(startedAt, end),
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

function runningFacts(assessment: Assessment, clock: Clock, t: Translate): Fact[] {
  const { stage, startedAt, requested, lastMove, estimate, noEstimateReason, now } = assessment;
  const inMinutes = (minutes: number): string => clock.near(now + minutes * MINUTE);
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
  const clock = useClock();
  const facts =
    assessment.stage === 'none' ? idleFacts(assessment, clock, t) : runningFacts(assessment, clock, t);
  return <Facts inRow facts={facts} />;
}
