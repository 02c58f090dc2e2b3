import { intern, memoize } from '../shared/memoize';
import { createdAt, parseTime, type Time } from '../shared/time';
import { changedAt, conditionOf } from './conditions';
import { nodeFailureIn } from './messages/nodes';
import { says } from './messages/phrases';
import type { Node, NodeInfo } from './objects';
import { type CordonManager, cordonManager } from './safeguards';

/** Where the machine config daemon has got to. It stays known when the node has failed. */
export type NodeStep = 'settled' | 'starting' | 'draining' | 'applying' | 'rebooting' | 'finishing';

/** What a node says about itself, before it is compared with any pool or release. */
export interface NodeConfig {
  current: string | undefined;
  desired: string | undefined;
  currentImage: string | undefined;
  step: NodeStep;
  /** It is marked as failed, and has not since got past the step that failed. */
  failed: boolean;
  reason: string;
  ready: boolean;
  readyChangedAt: Time;
  cordoned: boolean;
  cordonedAt: Time;
  createdAt: Time;
  zone: string | undefined;
  software: NodeInfo | undefined;
  /** The controller that has taken the node out of service, if one has. */
  cordonManager: CordonManager | undefined;
  /** A condition other than Ready for which the pool counts the node as unavailable. */
  pressure: string | undefined;
}

const annotation = (node: Node, key: string): string | undefined => {
  const value = node.metadata.annotations?.[`machineconfiguration.openshift.io/${key}`];
  return value === '' ? undefined : value;
};

function currentStep(node: Node): NodeStep {
  const [state, desired, drain] = ['state', 'desiredConfig', 'desiredDrain'].map((key) =>
    annotation(node, key),
  );
  const current = annotation(node, 'currentConfig');
  const drainApplied = drain === annotation(node, 'lastAppliedDrain');
  if (drain?.startsWith('drain-') && !drainApplied) return 'draining';
  if (annotation(node, 'post-config-action') === 'Rebooting') return 'rebooting';

  const configChanges = current !== undefined && desired !== undefined && current !== desired;
  if (!configChanges && annotation(node, 'currentImage') === annotation(node, 'desiredImage')) {
    return state === 'Working' ? 'finishing' : 'settled';
  }
  if (drain?.startsWith('drain-')) return 'applying';
  // For a change of image alone, the last update's uncordon names the same config.
  return drain === `uncordon-${desired ?? ''}` && (configChanges || !drainApplied) ? 'finishing' : 'starting';
}

/** A node stays Degraded, with its old reason, until it is done. */
function isPastFailure(reason: string, step: NodeStep, ready: boolean): boolean {
  if (says(reason, 'drain-failed')) return ['applying', 'rebooting', 'finishing'].includes(step);
  return step === 'rebooting' && !ready && nodeFailureIn(reason).type === 'os-update';
}

export const nodeConfig = memoize((node: Node): NodeConfig => {
  const state = annotation(node, 'state');
  const ready = conditionOf(node, 'Ready');
  const taint = node.spec?.taints?.find(({ key }) => key === 'node.kubernetes.io/unschedulable');
  const step = currentStep(node);
  const reason = annotation(node, 'reason') ?? '';
  const isMarkedFailed = state === 'Degraded' || state === 'Unreconcilable';
  return {
    current: intern(annotation(node, 'currentConfig')),
    desired: intern(annotation(node, 'desiredConfig')),
    currentImage: annotation(node, 'currentImage'),
    step,
    failed: isMarkedFailed && !isPastFailure(reason, step, ready?.status === 'True'),
    reason,
    ready: ready?.status === 'True',
    readyChangedAt: changedAt(ready),
    cordoned: node.spec?.unschedulable === true,
    cordonedAt: parseTime(taint?.timeAdded),
    createdAt: createdAt(node),
    zone: intern(node.metadata.labels?.['topology.kubernetes.io/zone']),
    software: intern(node.status?.nodeInfo),
    cordonManager: cordonManager(node),
    pressure: ['DiskPressure', 'NetworkUnavailable'].find(
      (type) => (conditionOf(node, type)?.status ?? 'False') !== 'False',
    ),
  };
});

export const isWorking = (node: Node): boolean => annotation(node, 'state') === 'Working';
