import * as React from 'react';
import { healthLabels } from '../report/labels';
import type { OperatorHealth } from '../update/operators';
import { Status, type Tone } from './Status';
import { useTranslate } from './useTranslate';

const TONES: Record<OperatorHealth, Tone> = {
  healthy: 'done',
  degraded: 'warning',
  unavailable: 'danger',
  unknown: 'unknown',
};

interface HealthStatusProps {
  health: OperatorHealth;
  /** A finding is about it. An operator that has stopped keeps its last conditions, so they earn no tick. */
  isBlamed: boolean;
}

export const HealthStatus = React.memo(function HealthStatus({
  health,
  isBlamed,
}: HealthStatusProps): React.ReactElement {
  const t = useTranslate();
  if (isBlamed && health === 'healthy') return <Status tone="unknown" text={t('Reports healthy')} />;
  return <Status tone={TONES[health]} text={healthLabels(t)[health]} />;
});
