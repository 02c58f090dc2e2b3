import { Card, CardBody, Label, Progress, Title } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment, Verdict } from '../../assessment/assess';
import { routeText, verdictSentence } from '../../assessment/summary';
import { type Tone, ToneIcon } from '../Status';
import { ShareButtons } from './ShareButtons';
import { Stepper } from './Stepper';
import { TimeFacts } from './TimeFacts';
import { WindowAdvice } from './WindowAdvice';

const VERDICT_TONES: Record<Verdict, Tone> = {
  idle: 'done',
  progressing: 'running',
  paused: 'paused',
  slow: 'warning',
  stuck: 'danger',
  unknown: 'unknown',
};
const BAR_VARIANTS: Partial<Record<Verdict, 'warning' | 'danger'>> = { slow: 'warning', stuck: 'danger' };

export function Summary({
  assessment,
  stale,
}: {
  assessment: Assessment;
  stale: boolean;
}): React.ReactElement {
  const { update, verdict, percent, t } = assessment;
  const route = routeText(update, t);
  const isActive = update.stage !== 'none';
  return (
    <Card data-test="summary">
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
              <ToneIcon tone={stale ? 'unknown' : VERDICT_TONES[verdict]} />
              <span>{verdictSentence(assessment)}</span>
            </Title>
            {route && (
              <Label color={update.kind === 'multi-arch' ? 'purple' : 'grey'} data-test="route">
                {route}
              </Label>
            )}
            {stale && <Label status="warning">{t('Last known state')}</Label>}
          </div>
          <ShareButtons assessment={assessment} />
        </div>
        {isActive && percent !== undefined && (
          <Progress
            value={percent}
            measureLocation="outside"
            variant={BAR_VARIANTS[verdict]}
            aria-label={t('Progress of the whole update')}
            data-test="percent"
          />
        )}
        <TimeFacts assessment={assessment} stale={stale} />
        {isActive && <Stepper assessment={assessment} />}
        <WindowAdvice assessment={assessment} />
      </CardBody>
    </Card>
  );
}
