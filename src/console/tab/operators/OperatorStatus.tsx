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

export function StateStatus({ row }: { row: OperatorRow }): React.ReactElement {
  const { state, isUnchanged, blame } = row;
  const t = useTranslate();
  if (isUnchanged) return <Status tone="none" text={t('Nothing to update')} />;
  const tone = state === 'updating' && blame ? blame.severity : STATE_TONES[state];
  return <Status tone={tone} text={stateLabels(t)[state]} />;
}

/** A stopped operator keeps its last conditions, so one that a finding names is never shown as healthy. */
export function HealthStatus({ row: { health, blame } }: { row: OperatorRow }): React.ReactElement {
  const t = useTranslate();
  if (blame && health === 'healthy') return <Status tone="unknown" text={t('Reports healthy')} />;
  return <Status tone={HEALTH_TONES[health]} text={healthLabels(t)[health]} />;
}
