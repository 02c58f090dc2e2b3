import { readAddOnObjects } from '../../diagnosis/detect/add-on/installed';
import { NODE_FAILURE_DETECTORS } from '../../diagnosis/detect/node/failures';
import { OPERATOR_DETECTORS } from '../../diagnosis/detect/operator/problems';
import {
  type Check,
  needsDirectUpdate,
  needsDrains,
  needsMachineApi,
  needsMirror,
  needsPools,
  needsReachableTarget,
  needsTarget,
  needsVms,
} from './check';

const idsOf = <Table extends object>(detectors: Table): (keyof Table)[] =>
  Object.keys(detectors) as (keyof Table)[];

/** In the order in which they are shown. The ids are published; never rename one. */
export const CHECKS: Record<string, Check> = {
  /** The target is the current version or an older one, skips a minor version, or is one that the cluster refuses. */
  'next-target-unreachable': {
    scope: 'target',
    label: (t) => t('Target version'),
    lists: ['ClusterVersion'],
    whyNotApplicable: needsTarget,
  },
  /** A known risk applies to the target, or could not be ruled out. Not checked for a target that is not on offer. */
  'next-target-risk': {
    scope: 'target',
    label: (t) => t('Known risks'),
    lists: ['ClusterVersion'],
    whyNotApplicable: (context) => needsDirectUpdate(context) ?? needsTarget(context),
  },
  /** The upper end of the expected duration is longer than the maintenance window that was given. */
  'next-window-too-short': {
    scope: 'target',
    label: (t) => t('Maintenance window'),
    whyNotApplicable: ({ windowMinutes, t }) => windowMinutes === undefined && t('No window was given.'),
  },
  /** A disconnected cluster has no mirror for the repository of the target's image. */
  'next-mirror-missing': {
    scope: 'target',
    label: (t) => t('Release mirror'),
    whyNotApplicable: needsMirror,
  },
  /** A disconnected cluster has neither the target's signature nor a signature store of its own. */
  'next-signature-missing': {
    scope: 'target',
    label: (t) => t('Release signature'),
    whyNotApplicable: needsMirror,
  },
  /** An alert that `oc adm upgrade recommend` counts is firing, and the drain forecast has not judged its object. An application's own is a note. */
  'next-alert-firing': { label: (t) => t('Alerts') },
  /** The Cluster Version Operator, the Machine Config Operator or the machine config controller is not running. */
  'next-controller-down': {
    label: (t) => t('Update controllers'),
    problems: ['version-operator-down', 'machine-config-operator-down', 'pool-controller-down'],
    whyNotApplicable: ({ update, t }) =>
      update.topology === 'hosted' && t('They run on the management cluster.'),
  },
  /** ClusterVersion is Invalid, or is Failing for a reason other than a cluster Operator whose health was read. */
  'next-version-failing': {
    label: (t) => t('ClusterVersion conditions'),
    problems: ['request-invalid', 'manifest-rejected', 'cluster-failing', 'operator-slow'],
    lists: ['ClusterVersion'],
  },
  /** ClusterVersion leaves objects unmanaged, which blocks or stalls patch updates too. */
  'next-overrides-set': {
    label: (t) => t('ClusterVersion overrides'),
    problems: ['overrides-set'],
    lists: ['ClusterVersion'],
  },
  /** A cluster Operator is degraded or unavailable. Any update stops when it gets there. */
  'next-operator-unhealthy': {
    label: (t) => t('Cluster Operator health'),
    problems: idsOf(OPERATOR_DETECTORS),
    lists: ['ClusterOperator'],
  },
  /** An Operator is Unmanaged. That is only a note for the image registry and the samples, which an update does not wait for. */
  'next-operator-unmanaged': {
    label: (t) => t('Unmanaged Operators'),
    problems: ['operator-unmanaged'],
    lists: ['ClusterOperator'],
  },
  /** A control plane Machine is Failed. */
  'next-machine-failed': {
    label: (t) => t('Control plane Machines'),
    problems: ['control-plane-machine-failed'],
    whyNotApplicable: needsMachineApi,
  },
  /** The API server cannot reach the conversion webhook of a CustomResourceDefinition. */
  'next-conversion-webhook-down': {
    label: (t) => t('Conversion webhooks'),
    problems: ['conversion-webhook-unreachable'],
  },
  /** SecurityContextConstraints have a priority, and are granted to the platform's service accounts or change how a pod runs. */
  'next-scc-takes-priority': { label: (t) => t('SecurityContextConstraints') },
  /** A MachineConfigPool is degraded, or one of its nodes has failed. */
  'next-pool-degraded': {
    label: (t) => t('MachineConfigPool health'),
    problems: [...idsOf(NODE_FAILURE_DETECTORS), 'drain-timed-out', 'pool-render-failed', 'pool-degraded'],
    lists: ['Node', 'MachineConfigPool'],
    whyNotApplicable: needsPools,
  },
  /** A MachineConfigPool is paused, so the next update leaves its nodes behind, or for the control plane never completes. */
  'next-pool-paused': {
    label: (t) => t('Paused MachineConfigPools'),
    problems: ['control-plane-paused', 'pool-paused-by-sriov', 'pool-paused'],
    lists: ['MachineConfigPool'],
    whyNotApplicable: needsPools,
  },
  /** A node is down or cordoned, a hosted cluster has none, or a `maxUnavailable` is invalid. */
  'next-pool-without-room': {
    label: (t) => t('Node availability'),
    problems: [
      'hosted-without-nodes',
      'node-name-changed',
      'node-not-ready',
      'pod-waits-for-cordoned-node',
      'node-reported-down',
      'pool-halted',
      'pool-max-unavailable-invalid',
    ],
    lists: ['Node', 'MachineConfigPool'],
  },
  /** No pool would update a node, since it matches several custom pools or none. */
  'next-node-in-two-pools': {
    label: (t) => t('MachineConfigPool membership'),
    problems: ['node-in-two-pools'],
    lists: ['Node', 'MachineConfigPool'],
    whyNotApplicable: needsPools,
  },
  /** A node's CertificateSigningRequest has waited for minutes. One for a machine that is no node is only a note. */
  'next-certificate-pending': {
    label: (t) => t('Node certificates'),
    problems: ['node-awaits-certificate', 'next-certificate-pending'],
  },
  /** A MachineHealthCheck that tests `Ready` is not paused, so it could replace a node that is only rebooting. */
  'next-health-check-active': {
    label: (t) => t('MachineHealthChecks'),
    whyNotApplicable: needsMachineApi,
  },
  /** A MachineConfig sets `osImageURL`, so the update leaves the OS of its nodes behind. */
  'next-os-image-pinned': {
    label: (t) => t('Pinned OS images'),
    lists: ['MachineConfigPool'],
    whyNotApplicable: ({ update, t }) =>
      update.topology === 'hosted' && t('A hosted cluster has no MachineConfigs.'),
  },
  /** A Module of Kernel Module Management has images only for particular kernels. */
  'next-kernel-module': {
    label: (t) => t('Kernel modules'),
    lists: ['Node'],
    whyNotApplicable: (context) =>
      readAddOnObjects('Module', context).isAbsent &&
      context.t('No sign of Kernel Module Management was found.'),
  },
  /** Always a note: everything on a single node goes down when it reboots. */
  'next-single-node': {
    scope: 'note',
    label: (t) => t('Outage of a single node'),
    whyNotApplicable: ({ update, t }) =>
      update.topology !== 'single-node' && t('It applies only to a single node.'),
  },
  /** Ceph reports HEALTH_ERR. */
  'next-ceph-in-error': {
    label: (t) => t('Ceph health'),
    problems: ['ceph-in-error'],
    whyNotApplicable: (context) =>
      readAddOnObjects('CephCluster', context).isAbsent && context.t('No sign of Ceph was found.'),
  },
  /** A storage or virtualization Operator is in phase Failed. Any other is a note. */
  'next-add-on-failed': { label: (t) => t('Health of installed Operators') },
  /** A PodDisruptionBudget can never allow the eviction of a pod on a node that will be drained. */
  'next-budget-impossible': {
    label: (t) => t('PodDisruptionBudget limits'),
    problems: ['drain-blocked-by-budget', 'budget-not-evaluated'],
    whyNotApplicable: needsDrains,
  },
  /** A PodDisruptionBudget allows no eviction, since a replica is not ready or its Operator holds it. */
  'next-budget-spent': {
    label: (t) => t('Replicas under PodDisruptionBudgets'),
    problems: ['drain-waits-for-operator', 'drain-waits-for-replicas'],
    whyNotApplicable: needsDrains,
  },
  /** A pod is under more than one PodDisruptionBudget. */
  'next-budgets-overlap': {
    label: (t) => t('Overlapping PodDisruptionBudgets'),
    problems: ['drain-blocked-by-two-budgets'],
    whyNotApplicable: needsDrains,
  },
  /** In a rehearsal of the drains, one waits for a replacement that cannot run, however the scheduler breaks ties. */
  'next-drain-rehearsal': {
    label: (t) => t('Rehearsal of the drains'),
    problems: ['drain-blocked-by-replacement', 'budget-not-rehearsed'],
    lists: ['Node', 'MachineConfigPool'],
    whyNotApplicable: needsDrains,
  },
  /** A pod has been terminating for 10 minutes past its grace period, so a drain will wait for it too. */
  'next-pod-terminating': {
    label: (t) => t('Terminating pods'),
    problems: ['drain-blocked-by-terminating-pod'],
    whyNotApplicable: needsDrains,
  },
  /** A virtual machine must migrate live and cannot, or will be shut down. */
  'next-virtual-machine': {
    label: (t) => t('Virtual machines'),
    problems: ['drain-blocked-by-virtual-machine'],
    whyNotApplicable: (context) => needsDrains(context) || needsVms(context),
  },
  /** A running pod has no controller, so a drain deletes it for good. */
  'next-pod-without-controller': {
    label: (t) => t('Pods without a controller'),
    whyNotApplicable: needsDrains,
  },
  /** A webhook with `failurePolicy: Fail` has no ready pod, and must admit evictions, pods or objects of the platform. */
  'next-webhook-down': { label: (t) => t('Admission webhooks'), problems: ['webhook-unreachable'] },
  /** An admin must acknowledge a gate. */
  'next-acknowledgement-needed': { scope: 'minor', label: (t) => t('Administrator acknowledgments') },
  /** An installed Operator's `olm.maxOpenShiftVersion` is below the target, or is invalid. */
  'next-add-on-incompatible': { scope: 'minor', label: (t) => t('Installed Operators') },
  /** An API that the target removes was called in the last 24 hours. */
  'next-removed-api': { scope: 'minor', label: (t) => t('Removed APIs') },
  /** Kubelets would be more minor versions behind the control plane than the target allows. */
  'next-kubelet-skew': {
    scope: 'minor',
    label: (t) => t('Kubelet versions'),
    lists: ['Node'],
    whyNotApplicable: needsReachableTarget,
  },
  /** Any other cause of Upgradeable=False, such as a cluster Operator or deletions under way. */
  'next-not-upgradeable': {
    scope: 'minor',
    label: (t) => t('Upgradeable conditions'),
    lists: ['ClusterOperator'],
  },
};

/** The id of the check that each problem belongs to. */
export const CHECK_OF: ReadonlyMap<string, string> = new Map(
  Object.entries(CHECKS).flatMap(([id, { problems = [id] }]) =>
    problems.map((problem) => [problem, id] as const),
  ),
);
