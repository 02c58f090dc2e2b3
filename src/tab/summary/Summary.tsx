import { Card, CardBody, Label, Progress, Title } from '@patternfly/react-core';
import * as React from 'react';
import type { Assessment, Verdict } from '../../assessment/assess';
import type { ClusterView } from '../../watch/ClusterWatch';
import { type Tone, ToneIcon } from '../Status';
import { useTranslate } from '../useTranslate';
import { ShareButtons } from './ShareButtons';
import { Stepper } from './Stepper';
import { TimeFacts } from './TimeFacts';

const VERDICT_TONES: Record<Verdict, Tone> = {
  idle: 'done',
  progressing: 'running',
  paused: 'paused',
  slow: 'warning',
  stuck: 'danger',
  unknown: 'unknown',
};
const BAR_VARIANTS: Partial<Record<Verdict, 'warning' | 'danger'>> = { slow: 'warning', stuck: 'danger' };

interface SummaryProps {
  assessment: Assessment;
  cluster: ClusterView;
}

export function Summary({ assessment, cluster }: SummaryProps): React.ReactElement {
  const t = useTranslate();
  const { verdict, headline, kind, stage, route, percent, stages } = assessment;
  const stale = cluster.outage !== null;
  const isNextBlocked = verdict === 'idle' && assessment.nextUpdate?.state === 'blocked';
  const settledTone = isNextBlocked ? 'warning' : VERDICT_TONES[verdict];
  const tone = assessment.isReading ? 'waiting' : settledTone;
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
              <ToneIcon tone={stale ? 'unknown' : tone} />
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
        {stages.length > 1 && <Stepper stages={stages} />}
      </CardBody>
    </Card>
  );
}
