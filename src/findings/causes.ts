import type { Kind } from '../cluster/kinds';
import type { RuleId } from './rules';

/** A finding of one of `symptoms` folds beneath an earlier finding of one of `causes`. */
export interface Link<Id extends string = RuleId> {
  causes: readonly Id[];
  symptoms: readonly Id[];
  /** The symptom must list an object of this kind that the cause `affects`, or with `any` of any kind. `cluster` needs no shared object. */
  through: Kind | 'any' | 'cluster';
  /** While the cause is only a note, it explains only notes. Otherwise it becomes as grave as its symptoms. */
  noteExplainsOnlyNotes?: true;
}

const NODE_DOWN = ['node-awaits-certificate', 'node-not-back', 'node-not-ready'] as const;

export const NODE_FAILED = [
  'node-file-changed',
  'node-wrong-os',
  'node-os-update-failed',
  'node-config-unreconcilable',
  'node-reboot-failed',
  'node-uncordon-failed',
  'node-failed',
] as const;

const NODE_CANNOT_FINISH = [
  'node-awaits-certificate',
  'node-not-back',
  'node-daemon-down',
  'drain-blocked-by-budget',
  'drain-blocked-by-two-budgets',
  'drain-blocked-by-virtual-machine',
  'drain-refused-by-webhook',
  'drain-blocked-by-terminating-pod',
  'drain-waits-for-migration',
  'drain-waits-for-operator',
  'drain-waits-for-replicas',
  'drain-timed-out',
  'drain-slow',
  ...NODE_FAILED,
  'node-stalled',
] as const;

const POOL_CANNOT_FINISH = [
  'pool-max-unavailable-invalid',
  'pool-paused-by-sriov',
  'control-plane-paused',
  'pool-render-failed',
  'os-build-failed',
  'os-build-running',
  'pool-halted',
  'pool-degraded',
  'pool-stalled',
] as const;

const OPERATOR_POD = [
  'operator-pod-crash-loop',
  'operator-pod-image-pull',
  'operator-pod-unschedulable',
  'operator-pod-creating',
  'operator-pod-not-ready',
] as const;

/** One fault that several operators suffer from. */
const SHARED_FAULT = ['operator-dependency-failing', 'node-fails-operators'] as const;

const OPERATOR_WORKLOAD = [
  ...SHARED_FAULT,
  'operators-share-error',
  'operator-deployment-failing',
  'daemonset-not-rolling-out',
  'ingress-down',
] as const;
const OPERATOR_UNHEALTHY = ['operator-unavailable', 'operator-degraded'] as const;
const NO_PROGRESS = ['operator-slow', 'update-stalled'] as const;

/** What an operator, and the cluster about it, report when something beneath it is wrong. */
const OPERATOR_REPORTS = [
  ...OPERATOR_WORKLOAD,
  ...OPERATOR_UNHEALTHY,
  ...NO_PROGRESS,
  'cluster-failing',
] as const;

export const CAUSES: readonly Link[] = [
  // A budget or a virtual machine that can never let go is left out: it would block a healthy node too.
  {
    causes: NODE_DOWN,
    through: 'Node',
    symptoms: [
      'node-not-back',
      'node-not-ready',
      'node-daemon-down',
      'node-reported-down',
      'version-operator-down',
      'drain-blocked-by-terminating-pod',
      'drain-waits-for-operator',
      'drain-waits-for-replicas',
      'drain-timed-out',
      'drain-slow',
    ],
  },
  { causes: NODE_DOWN, through: 'PodDisruptionBudget', symptoms: ['drain-waits-for-replicas'] },
  {
    causes: NODE_CANNOT_FINISH,
    through: 'Node',
    symptoms: ['drain-timed-out', 'drain-slow', 'node-stalled', 'pool-halted'],
  },
  { causes: NODE_CANNOT_FINISH, through: 'MachineConfigPool', symptoms: ['pool-degraded', 'pool-stalled'] },
  {
    causes: POOL_CANNOT_FINISH,
    through: 'MachineConfigPool',
    symptoms: ['pool-halted', 'pool-degraded', 'pool-stalled'],
  },
  {
    causes: ['pool-controller-down'],
    through: 'cluster',
    symptoms: ['drain-slow', 'drain-timed-out', 'node-uncordon-failed', 'node-stalled', 'pool-stalled'],
  },
  {
    causes: [...NODE_DOWN, ...NODE_CANNOT_FINISH, 'pool-halted'],
    through: 'ClusterOperator',
    symptoms: ['operator-pod-unschedulable', 'operator-pod-not-ready'],
  },
  {
    causes: ['node-daemon-down', 'pool-controller-down', 'drain-waits-for-replicas', ...OPERATOR_POD],
    through: 'Pod',
    symptoms: OPERATOR_POD,
  },
  { causes: [...SHARED_FAULT, ...OPERATOR_POD], through: 'ClusterOperator', symptoms: OPERATOR_POD },
  {
    causes: [
      ...NODE_DOWN,
      ...NODE_CANNOT_FINISH,
      ...POOL_CANNOT_FINISH,
      ...OPERATOR_POD,
      ...OPERATOR_WORKLOAD,
      'node-reported-down',
      'pool-controller-down',
      'overrides-set',
    ],
    through: 'ClusterOperator',
    symptoms: OPERATOR_REPORTS,
  },
  {
    causes: OPERATOR_UNHEALTHY,
    through: 'ClusterOperator',
    symptoms: OPERATOR_REPORTS,
    noteExplainsOnlyNotes: true,
  },
  {
    causes: ['operators-settling'],
    through: 'ClusterOperator',
    symptoms: [...OPERATOR_UNHEALTHY, 'cluster-failing'],
    noteExplainsOnlyNotes: true,
  },
  {
    causes: ['cluster-failing'],
    through: 'ClusterOperator',
    symptoms: ['operator-slow'],
    noteExplainsOnlyNotes: true,
  },
  {
    causes: ['cluster-failing'],
    through: 'cluster',
    symptoms: ['update-stalled'],
    noteExplainsOnlyNotes: true,
  },
  { causes: ['hosted-without-nodes'], through: 'cluster', symptoms: [...OPERATOR_POD, ...OPERATOR_REPORTS] },
  { causes: ['manifest-rejected'], through: 'cluster', symptoms: NO_PROGRESS, noteExplainsOnlyNotes: true },
  {
    causes: ['version-operator-down'],
    through: 'cluster',
    symptoms: ['release-pending', 'request-ignored', 'manifest-rejected', 'cluster-failing', ...NO_PROGRESS],
  },
  {
    causes: ['webhook-unreachable'],
    through: 'any',
    symptoms: [
      'drain-waits-for-replicas',
      'drain-refused-by-webhook',
      'release-refused',
      'manifest-rejected',
      ...OPERATOR_REPORTS,
    ],
  },
  { causes: ['release-pod-failing'], through: 'cluster', symptoms: ['release-refused', 'release-pending'] },
  {
    causes: ['request-invalid', 'request-ignored'],
    through: 'cluster',
    symptoms: ['request-ignored', 'release-pending'],
  },
];

/** Their symptoms are to be expected while they last, and so are never graver than they are. */
export const CAPS_ITS_SYMPTOMS: readonly RuleId[] = ['node-not-back'];
