// A budget, pause or cordon that another controller manages is a safeguard: no advice may lift it.
import type { MachineConfigPool, Node, PodDisruptionBudget } from './objects';
import type { Resource } from './resource';

const SRIOV_STATE = 'sriovnetwork.openshift.io/state';

export const isPlatformNamespace = (namespace = ''): boolean => namespace.startsWith('openshift-');

/** These protect the control plane's quorum, and read zero whenever one of its nodes is down. */
export const isGuardBudget = ({ metadata: { name, namespace } }: PodDisruptionBudget): boolean =>
  isPlatformNamespace(namespace) && (name.endsWith('-guard-pdb') || name === 'etcd-quorum-guard');

export type BudgetManager =
  'guard' | 'rook' | 'cloudnative-pg' | 'zalando' | 'crunchy' | 'strimzi' | 'eck' | 'kubevirt' | 'other';

/** The resource that a budget follows from. */
export interface BudgetOwner extends Resource {
  group: string;
}

const MANAGERS_BY_GROUP = new Map<string, BudgetManager>([
  ['ceph.rook.io', 'rook'],
  ['postgresql.cnpg.io', 'cloudnative-pg'],
  ['postgres-operator.crunchydata.com', 'crunchy'],
  ['kafka.strimzi.io', 'strimzi'],
  ['elasticsearch.k8s.elastic.co', 'eck'],
  ['kubevirt.io', 'kubevirt'],
]);

// These record no owner.
const MANAGERS_BY_NAME: [RegExp, BudgetManager][] = [
  [/^rook-ceph-(osd|mon|mgr|mds|rgw)\b/, 'rook'],
  [/^postgres-.+-pdb$/, 'zalando'],
  [/^kubevirt-disruption-budget-/, 'kubevirt'],
];

/** Any owner counts, since not every operator marks itself as the controller. */
export function budgetOwner({
  metadata: { ownerReferences, namespace },
}: PodDisruptionBudget): BudgetOwner | undefined {
  const owner = ownerReferences?.find(({ controller }) => controller) ?? ownerReferences?.[0];
  const group = /^(.+)\//.exec(owner?.apiVersion ?? '')?.[1] ?? '';
  return owner && { kind: owner.kind, name: owner.name, namespace, group };
}

/** Undefined for a budget that a person wrote, and may change. */
export function budgetManager(budget: PodDisruptionBudget): BudgetManager | undefined {
  if (isGuardBudget(budget)) return 'guard';
  const { name, namespace } = budget.metadata;
  const owner = budgetOwner(budget);
  const known =
    MANAGERS_BY_GROUP.get(owner?.group ?? '') ??
    MANAGERS_BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  return known ?? (owner || isPlatformNamespace(namespace) ? 'other' : undefined);
}

export const isManagedBudget = (budget: PodDisruptionBudget): boolean => budgetManager(budget) !== undefined;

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
