import { Card, CardBody, Label, Progress, Title } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment } from '../../../assessment/assess';
import { finishText, releaseName } from '../../../assessment/wording';
import { timeLeftText } from '../../../report/facts';
import { nameList, percentText, type Translate } from '../../../shared/text';
import { MINUTE, type Time } from '../../../shared/time';
import { barVariant, type Tone, ToneIcon, toneOf } from '../Status';
import { Stepper } from '../Stepper';
import { type Fact, Facts } from '../sections';
import { Age, type Clock, useClock } from '../time';
import type { ViewProps } from '../useAssessment';
import { useTranslate } from '../useTranslate';
import { ShareButtons } from './ShareButtons';

function idleFacts({ lastUpdate, history, channel }: Assessment, clock: Clock, t: Translate): Fact[] {
  const channelFact: Fact = [t('Channel'), channel];
  if (!lastUpdate) {
    const installedAt = history.find(({ outcome }) => outcome === 'installed')?.endedAt;
    return [[t('Installed'), installedAt !== undefined && clock.full(installedAt)], channelFact];
  }
  const { route, startedAt, controlPlaneFinishedAt, finishedAt } = lastUpdate;
  const after = (end: Time): string => finishText(startedAt, end, clock.near, t);
  return [
    [t('Last update'), route, 'last-update'],
    [t('Control plane finished'), after(controlPlaneFinishedAt)],
    [t('Finished, workers included'), after(finishedAt), 'finished'],
    channelFact,
  ];
}

function runningFacts(assessment: Assessment, clock: Clock, t: Translate): Fact[] {
  const { stage, startedAt, requested, lastMove, estimate, now } = assessment;
  const elapsed = (since: number): React.ReactNode =>
    assessment.isStartKnown ? <Age since={since} /> : t('at least {{time}}', { time: clock.duration(since) });
  const controlPlane = estimate?.controlPlaneMinutes;
  return [
    [t('Elapsed'), startedAt !== undefined && elapsed(startedAt), 'elapsed'],
    [t('Time left'), timeLeftText(assessment, clock.near, t), 'time-left'],
    [
      t('Control plane done'),
      controlPlane !== undefined && t('around {{time}}', { time: clock.near(now + controlPlane * MINUTE) }),
      'control-plane-finish',
    ],
    [t('Last progress'), lastMove, 'last-move'],
    [t('ClusterVersion waits on'), nameList(assessment.waitingOn, t), 'waiting-on'],
    [t('Also requested'), stage !== 'release' && releaseName(requested)],
  ];
}

function headlineTone({ verdict, isReading, outcome, nextUpdate }: Assessment): Tone {
  if (isReading) return 'waiting';
  if (verdict !== 'idle' || !outcome) return toneOf(verdict);
  const isNextBlocked = nextUpdate?.state === 'blocked' && outcome.state !== 'settling';
  return isNextBlocked ? 'warning' : toneOf(outcome.state);
}

export function Summary({ assessment, cluster }: ViewProps): React.ReactElement {
  const t = useTranslate();
  const { verdict, headline, kind, stage, route, percent, stages } = assessment;
  const steps = stages.map(({ id, title, state, count }) => ({ id, title, state, note: count }));
  const clock = useClock();
  const stale = cluster.outage !== null;
  return (
    <Card isCompact data-test="summary">
      <CardBody className="update-status-plugin-stack">
        <div className="update-status-plugin-row update-status-plugin-row--spread">
          <div className="update-status-plugin-row">
            <Title
              headingLevel="h2"
              size="xl"
              className="update-status-plugin-status"
              data-test="verdict"
              data-verdict={verdict}
            >
              <ToneIcon tone={stale ? 'unknown' : headlineTone(assessment)} />
              <span className="update-status-plugin-text">{headline}</span>
            </Title>
            {route && (
              <Label color={kind === 'multi-arch' ? 'purple' : 'grey'} data-test="route">
                {route}
              </Label>
            )}
            {stale && <Label status="warning">{t('Last known state')}</Label>}
          </div>
          <ShareButtons assessment={assessment} cluster={cluster} />
        </div>
        {stage !== 'none' && stage !== 'release' && percent !== undefined && (
          <Progress
            value={percent}
            label={percentText(percent, t)}
            size="sm"
            measureLocation="outside"
            variant={barVariant(toneOf(verdict))}
            aria-label={t('Progress of the whole update')}
            data-test="percent"
          />
        )}
        <Facts inRow facts={(stage === 'none' ? idleFacts : runningFacts)(assessment, clock, t)} />
        {stages.length > 1 && <Stepper label={t('Stages of the update')} steps={steps} />}
      </CardBody>
    </Card>
  );
}
