import { Card, CardBody, Label, Progress, Title } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment, Outcome, Verdict } from '../../../assessment/assess';
import { type Tone, ToneIcon } from '../Status';
import { Stepper } from '../Stepper';
import type { ViewProps } from '../useAssessment';
import { useTranslate } from '../useTranslate';
import { ShareButtons } from './ShareButtons';
import { TimeFacts } from './TimeFacts';

const VERDICT_TONES: Record<Verdict, Tone> = {
  idle: 'done',
  progressing: 'running',
  paused: 'paused',
  slow: 'warning',
  stuck: 'danger',
  unknown: 'unknown',
};
const OUTCOME_TONES: Record<Outcome['state'], Tone> = {
  finished: 'done',
  settling: 'waiting',
  unwell: 'warning',
  'nodes-behind': 'warning',
  unverified: 'unknown',
};

function headlineTone({ verdict, isReading, outcome, nextUpdate }: Assessment): Tone {
  if (isReading) return 'waiting';
  if (verdict !== 'idle' || !outcome) return VERDICT_TONES[verdict];
  const isNextBlocked = nextUpdate?.state === 'blocked' && outcome.state !== 'settling';
  return isNextBlocked ? 'warning' : OUTCOME_TONES[outcome.state];
}

const BAR_VARIANTS: Partial<Record<Verdict, 'warning' | 'danger'>> = { slow: 'warning', stuck: 'danger' };

export function Summary({ assessment, cluster }: ViewProps): React.ReactElement {
  const t = useTranslate();
  const { verdict, headline, kind, stage, route, percent, stages } = assessment;
  const steps = stages.map(({ id, title, state, count }) => ({ id, title, state, note: count }));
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
        {stage !== 'none' && percent !== undefined && (
          <Progress
            value={percent}
            size="sm"
            measureLocation="outside"
            variant={BAR_VARIANTS[verdict]}
            aria-label={t('Progress of the whole update')}
            data-test="percent"
          />
        )}
        <TimeFacts assessment={assessment} />
        {stages.length > 1 && <Stepper label={t('Stages of the update')} steps={steps} />}
      </CardBody>
    </Card>
  );
}
