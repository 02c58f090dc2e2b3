import type { Translate } from '../cluster/translate';
import type { Severity } from '../findings/finding';
import type { Scope } from '../findings/readiness/check';
import type { NodePhase } from '../update/nodes';
import type { OperatorHealth, OperatorState } from '../update/operators';

export const phaseLabels = (t: Translate): Record<NodePhase, string> => ({
  failed: t('Failed'),
  draining: t('Draining'),
  applying: t('Applying'),
  rebooting: t('Rebooting'),
  finishing: t('Finishing'),
  unknown: t('Unknown'),
  waiting: t('Waiting'),
  paused: t('Paused'),
  done: t('Done'),
  unmanaged: t('Unmanaged'),
});

export const stateLabels = (t: Translate): Record<OperatorState, string> => ({
  updating: t('Updating'),
  waiting: t('Waiting'),
  updated: t('Updated'),
});

export const healthLabels = (t: Translate): Record<OperatorHealth, string> => ({
  unavailable: t('Unavailable'),
  degraded: t('Degraded'),
  unknown: t('Unknown'),
  healthy: t('Healthy'),
});

export const severityLabels = (t: Translate): Record<Severity, string> => ({
  danger: t('Danger'),
  warning: t('Warning'),
  info: t('Info'),
});

export const scopeLabels = (t: Translate): Record<Scope, string> => ({
  any: t('Would stall any update'),
  minor: t('Blocks only a minor update'),
  note: t('Good to know'),
});
