import * as React from 'react';
import type { OperatorHealth, OperatorState } from '../../../assessment/assess';
import { healthLabels, stateLabels } from '../../../assessment/labels';
import type { OperatorRow } from '../../../assessment/operator-rows';
import { Status, type Tone } from '../Status';
import { useTranslate } from '../useTranslate';

const STATE_TONES: Record<OperatorState, Tone> = { updated: 'done', updating: 'running', waiting: 'waiting' };

const HEALTH_TONES: Record<OperatorHealth, Tone> = {
  healthy: 'done',
  degraded: 'warning',
  unavailable: 'danger',
  unknown: 'unknown',
};

export function StateStatus({
  row: { state, isUnchanged, blame },
}: {
  row: OperatorRow;
}): React.ReactElement {
  const t = useTranslate();
  if (isUnchanged) return <Status tone="none" text={t('Nothing to update')} />;
  const tone = state === 'updating' && blame ? blame.severity : STATE_TONES[state];
  return <Status tone={tone} text={stateLabels(t)[state]} />;
}

/** An operator that has stopped keeps its last conditions, so those of a blamed one earn no tick. */
export function HealthStatus({ row: { health, blame } }: { row: OperatorRow }): React.ReactElement {
  const t = useTranslate();
  if (blame && health === 'healthy') return <Status tone="unknown" text={t('Reports healthy')} />;
  return <Status tone={HEALTH_TONES[health]} text={healthLabels(t)[health]} />;
}
