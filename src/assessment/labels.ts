import type { Severity } from '../diagnosis/grade/severity';
import type { Translate } from '../shared/translate';
import type { NodePhase } from '../update/nodes';
import type { OperatorHealth, OperatorState } from '../update/operators';
import type { Topology } from '../update/topology';
import type { StageState } from './stages';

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

export const poolKindLabel = (topology: Topology, t: Translate): string =>
  topology === 'hosted' ? t('NodePool') : t('MachineConfigPool');

export const stageStateLabels = (t: Translate): Record<StageState, string> => ({
  pending: t('Waiting'),
  running: t('In progress'),
  paused: t('Paused'),
  slow: t('May be stuck'),
  stuck: t('Stuck'),
  done: t('Done'),
  unknown: t('Unknown'),
});
