// A budget, pause or cordon that another controller manages is a safeguard: no advice may lift it.
import type { MachineConfigPool, Node, PodDisruptionBudget } from './objects';

/** The resource that a budget follows from, where the budget records it. */
export interface BudgetOwner {
  kind: string;
  name: string;
}

const SRIOV_STATE = 'sriovnetwork.openshift.io/state';

// Rook and Zalando's Postgres operator set no owner on these.
const UNOWNED_OPERATOR_BUDGET = /^(rook-ceph-(mon|mgr)-pdb|postgres-.+-pdb|kubevirt-disruption-budget-.+)$/;

const isPlatformNamespace = (namespace = ''): boolean => namespace.startsWith('openshift-');

/** These protect the control plane's quorum, and read zero whenever one of its nodes is down. */
export const isGuardBudget = ({ metadata: { name, namespace } }: PodDisruptionBudget): boolean =>
  isPlatformNamespace(namespace) && (name.endsWith('-guard-pdb') || name === 'etcd-quorum-guard');

/** Any owner counts, since not every operator marks itself as the controller. */
export function budgetOwner({ metadata: { ownerReferences } }: PodDisruptionBudget): BudgetOwner | undefined {
  const owner = ownerReferences?.find(({ controller }) => controller) ?? ownerReferences?.[0];
  return owner && { kind: owner.kind, name: owner.name };
}

export const isManagedBudget = (budget: PodDisruptionBudget): boolean =>
  budgetOwner(budget) !== undefined ||
  isPlatformNamespace(budget.metadata.namespace) ||
  UNOWNED_OPERATOR_BUDGET.test(budget.metadata.name);

export const isPausedBySriov = ({ metadata, spec }: MachineConfigPool): boolean =>
  spec?.paused === true && metadata.annotations?.[SRIOV_STATE] === 'Paused';

export type CordonManager = 'sriov' | 'node-maintenance' | 'autoscaler';

/** The controller that has taken the node out of service, if one has. */
export function cordonManager({ metadata, spec }: Node): CordonManager | undefined {
  const hasTaint = (wanted: string): boolean => spec?.taints?.some(({ key }) => key === wanted) ?? false;
  if (hasTaint('ToBeDeletedByClusterAutoscaler')) return 'autoscaler';
  if (hasTaint('medik8s.io/drain')) return 'node-maintenance';
  return (metadata.annotations?.[SRIOV_STATE] ?? 'Idle') === 'Idle' ? undefined : 'sriov';
}
