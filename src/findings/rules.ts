import { webhookUnreachable } from './rules/admission/webhook-unreachable';
import { drainBlockedAhead } from './rules/drain/drain-blocked-ahead';
import { drainBlockedByBudget } from './rules/drain/drain-blocked-by-budget';
import { drainBlockedByTerminatingPod } from './rules/drain/drain-blocked-by-terminating-pod';
import { drainBlockedByTwoBudgets } from './rules/drain/drain-blocked-by-two-budgets';
import { drainBlockedByVirtualMachine } from './rules/drain/drain-blocked-by-virtual-machine';
import { drainRefusedByWebhook } from './rules/drain/drain-refused-by-webhook';
import { drainSlow } from './rules/drain/drain-slow';
import { drainTimedOut } from './rules/drain/drain-timed-out';
import { drainWaitsForMigration } from './rules/drain/drain-waits-for-migration';
import { drainWaitsForOperator } from './rules/drain/drain-waits-for-operator';
import { drainWaitsForReplicas } from './rules/drain/drain-waits-for-replicas';
import { evidenceMissing } from './rules/evidence/evidence-missing';
import { hostedWithoutNodes } from './rules/hosted/hosted-without-nodes';
import { nodePoolAwaitsNode } from './rules/hosted/node-pool-awaits-node';
import { nodeAwaitsCertificate } from './rules/node/node-awaits-certificate';
import { nodeConfigUnreconcilable } from './rules/node/node-config-unreconcilable';
import { nodeDaemonDown } from './rules/node/node-daemon-down';
import { nodeFailed } from './rules/node/node-failed';
import { nodeFailsOperators } from './rules/node/node-fails-operators';
import { nodeFileChanged } from './rules/node/node-file-changed';
import { nodeLeftCordoned } from './rules/node/node-left-cordoned';
import { nodeNotBack } from './rules/node/node-not-back';
import { nodeNotReady } from './rules/node/node-not-ready';
import { nodeOsUpdateFailed } from './rules/node/node-os-update-failed';
import { nodeRebootFailed } from './rules/node/node-reboot-failed';
import { nodeReportedDown } from './rules/node/node-reported-down';
import { nodeStalled } from './rules/node/node-stalled';
import { nodeUncordonFailed } from './rules/node/node-uncordon-failed';
import { nodeWrongOs } from './rules/node/node-wrong-os';
import { daemonSetNotRollingOut } from './rules/operator/daemonset-not-rolling-out';
import { ingressDown } from './rules/operator/ingress-down';
import { operatorDegraded } from './rules/operator/operator-degraded';
import { operatorDependencyFailing } from './rules/operator/operator-dependency-failing';
import { operatorDeploymentFailing } from './rules/operator/operator-deployment-failing';
import { operatorPodCrashLoop } from './rules/operator/operator-pod-crash-loop';
import { operatorPodCreating } from './rules/operator/operator-pod-creating';
import { operatorPodImagePull } from './rules/operator/operator-pod-image-pull';
import { operatorPodNotReady } from './rules/operator/operator-pod-not-ready';
import { operatorPodUnschedulable } from './rules/operator/operator-pod-unschedulable';
import { operatorSlow } from './rules/operator/operator-slow';
import { operatorUnavailable } from './rules/operator/operator-unavailable';
import { operatorsSettling } from './rules/operator/operators-settling';
import { operatorsShareError } from './rules/operator/operators-share-error';
import { controlPlanePaused } from './rules/pool/control-plane-paused';
import { nodeInTwoPools } from './rules/pool/node-in-two-pools';
import { osBuildFailed } from './rules/pool/os-build-failed';
import { osBuildRunning } from './rules/pool/os-build-running';
import { poolControllerDown } from './rules/pool/pool-controller-down';
import { poolDegraded } from './rules/pool/pool-degraded';
import { poolHalted } from './rules/pool/pool-halted';
import { poolMaxUnavailableInvalid } from './rules/pool/pool-max-unavailable-invalid';
import { poolPaused } from './rules/pool/pool-paused';
import { poolPausedBySriov } from './rules/pool/pool-paused-by-sriov';
import { poolRenderFailed } from './rules/pool/pool-render-failed';
import { poolStalled } from './rules/pool/pool-stalled';
import { checksWaived } from './rules/release/checks-waived';
import { clusterFailing } from './rules/release/cluster-failing';
import { manifestRejected } from './rules/release/manifest-rejected';
import { overridesSet } from './rules/release/overrides-set';
import { releasePending } from './rules/release/release-pending';
import { releasePodFailing } from './rules/release/release-pod-failing';
import { releaseRefused } from './rules/release/release-refused';
import { requestIgnored } from './rules/release/request-ignored';
import { requestInvalid } from './rules/release/request-invalid';
import { updateStalled } from './rules/release/update-stalled';
import { versionJump } from './rules/release/version-jump';
import { versionOperatorDown } from './rules/release/version-operator-down';

/** Deepest cause first: a finding can explain only those of later rules, and ties in severity keep this order. */
export const RULES = [
  // Nodes that are down
  hostedWithoutNodes,
  nodeAwaitsCertificate,
  nodeNotBack,
  nodeNotReady,
  nodeLeftCordoned,
  // What refuses requests across the cluster
  webhookUnreachable,
  // The release
  versionOperatorDown,
  releasePodFailing,
  requestInvalid,
  requestIgnored,
  releaseRefused,
  releasePending,
  overridesSet,
  // What carries out a node's update
  nodeDaemonDown,
  poolControllerDown,
  // Drains
  drainBlockedByBudget,
  drainBlockedByTwoBudgets,
  drainBlockedByVirtualMachine,
  drainRefusedByWebhook,
  drainBlockedByTerminatingPod,
  drainWaitsForMigration,
  drainWaitsForOperator,
  drainWaitsForReplicas,
  drainTimedOut,
  drainSlow,
  // Nodes that have failed or stopped
  nodeFileChanged,
  nodeWrongOs,
  nodeOsUpdateFailed,
  nodeConfigUnreconcilable,
  nodeRebootFailed,
  nodeUncordonFailed,
  nodeFailed,
  nodeStalled,
  // Pools
  poolMaxUnavailableInvalid,
  poolPausedBySriov,
  controlPlanePaused,
  poolRenderFailed,
  osBuildFailed,
  osBuildRunning,
  poolHalted,
  nodeReportedDown,
  poolDegraded,
  poolStalled,
  // Operators

  manifestRejected,
  operatorDependencyFailing,
  nodeFailsOperators,
  operatorPodCrashLoop,
  operatorPodImagePull,
  operatorPodUnschedulable,
  operatorPodCreating,
  operatorPodNotReady,
  operatorDeploymentFailing,
  daemonSetNotRollingOut,
  operatorsShareError,
  ingressDown,
  operatorsSettling,
  operatorUnavailable,
  operatorDegraded,
  // What is left: the cluster's own words, and time alone
  clusterFailing,
  operatorSlow,
  updateStalled,
  // What cannot be judged
  evidenceMissing,
  nodePoolAwaitsNode,
  // What does not hold the update up
  drainBlockedAhead,
  nodeInTwoPools,
  poolPaused,
  versionJump,
  checksWaived,
] as const;

export type RuleId = (typeof RULES)[number]['id'];
