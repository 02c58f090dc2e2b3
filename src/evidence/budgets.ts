// What a PodDisruptionBudget that allows no eviction is waiting for.
import { conditionIf } from '../cluster/conditions';
import { canNeverAllow } from '../cluster/eviction';
import type { CephCluster, Condition, Pod, PodDisruptionBudget, ReplicaSet } from '../cluster/objects';
import { hasPodFinished, isBroken, podOwner } from '../cluster/pod-fault';
import { budgetsIn, podsIn } from '../cluster/queries';
import { type Resource, resourceOf } from '../cluster/resource';
import { budgetManager, budgetOwner } from '../cluster/safeguards';
import { selects } from '../cluster/selectors';
import { sortedByName } from '../shared/ordering';
import { type FaultyPod, isReleaseNamespace, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, type Reader } from './reader';

/** A ReplicaSet that cannot create its pods. */
export interface CreationFailure {
  replicaSet: Resource;
  condition: Condition;
  isOfRelease: boolean;
}

export interface BudgetEvidence {
  /** All the pods that it selects, where they were read whole. */
  covered: Pod[] | undefined;
  /** It has fewer ready pods than its workload asks for. */
  isShort: boolean;
  /** The pod that it waits for: one of its own, or for a managed budget any of its owner's. */
  unreadyPod: FaultyPod | undefined;
  /** Why a pod that it waits for does not exist. */
  creationFailure: CreationFailure | undefined;
  /** A database with no replica to switch to, whose operator will therefore never let the pod go. */
  isLoneInstance: boolean;
  ceph: CephCluster | undefined;
  gaps: Gap[];
}

const CEPH_DAEMONS = new Set<string | undefined>(['rook-ceph-osd', 'rook-ceph-mon']);

/** Operators label the pods of a resource with its name. */
function isPodOfOwner(budget: PodDisruptionBudget, pod: Pod): boolean {
  const { labels } = pod.metadata;
  if (selects(budget.spec?.selector, labels)) return true;
  if (podOwner(pod)?.kind === 'Job') return false;
  const manager = budgetManager(budget);
  // A guard pod only mirrors the member beside it.
  if (manager === 'guard') return true;
  if (manager === 'rook') return CEPH_DAEMONS.has(labels?.app);
  const name = budgetOwner(budget)?.name ?? budget.spec?.selector?.matchLabels?.['cluster-name'];
  return name !== undefined && (podOwner(pod)?.name === name || Object.values(labels ?? {}).includes(name));
}

function readReplicaSets({ metadata, spec }: PodDisruptionBudget, reader: Reader): ReplicaSet[] {
  const { items } = reader.ask({ kind: 'ReplicaSet', namespace: metadata.namespace });
  return sortedByName(items).filter((replicaSet) => selects(spec?.selector, replicaSet.metadata.labels));
}

function readCreationFailure(budget: PodDisruptionBudget, reader: Reader): CreationFailure | undefined {
  const isOfRelease = isReleaseNamespace(budget.metadata.namespace, reader.update);
  return readReplicaSets(budget, reader).flatMap((replicaSet) => {
    const condition = conditionIf(replicaSet, 'ReplicaFailure', 'True');
    return condition ? [{ replicaSet: resourceOf('ReplicaSet', replicaSet), condition, isOfRelease }] : [];
  })[0];
}

/** A fixed minimum counts only the pods that exist, so one that waits for a refused replica looks impossible. */
export function awaitsRefusedReplica(budget: PodDisruptionBudget, reader: Reader): boolean {
  const minimum = budget.spec?.minAvailable;
  if (typeof minimum !== 'number' || !canNeverAllow(budget)) return false;
  const wanted = readReplicaSets(budget, reader).reduce((sum, { spec }) => sum + (spec?.replicas ?? 0), 0);
  return wanted > minimum && readCreationFailure(budget, reader) !== undefined;
}

/** `isSettled` is false while a replacement pod is simply being created, which needs no explanation. */
export function readBudget(budget: PodDisruptionBudget, reader: Reader, isSettled = true): BudgetEvidence {
  const { namespace = '' } = budget.metadata;
  const { currentHealthy = 0, expectedPods = 0 } = budget.status ?? {};
  const manager = budgetManager(budget);
  const isShort = currentHealthy < expectedPods || awaitsRefusedReplica(budget, reader);
  const query = podsIn(namespace, manager ? undefined : (budget.spec?.selector ?? undefined));
  const reading = reader.ask(query);
  const covered = reading.items.filter((pod) => selects(budget.spec?.selector, pod.metadata.labels));
  const pods = reading.items.filter((pod) => !hasPodFinished(pod) && isPodOfOwner(budget, pod));
  const faults = readFaultyPods(pods, reader);
  const unreadyPod = faults.find(isBroken) ?? faults[0];
  // With three instances or more, the replicas have a budget of their own.
  const hasReplicaBudget = (): boolean =>
    reader
      .ask(budgetsIn(namespace))
      .items.some(({ metadata }) => metadata.name === budgetOwner(budget)?.name);
  return {
    // A dump can lack a namespace's pods without saying so.
    covered: reading.state === 'ready' && covered.length >= Math.max(1, currentHealthy) ? covered : undefined,
    isShort,
    unreadyPod,
    creationFailure:
      isShort && isSettled && !unreadyPod && reading.state !== 'loading'
        ? readCreationFailure(budget, reader)
        : undefined,
    isLoneInstance:
      manager === 'cloudnative-pg' && reading.state === 'ready' && pods.length === 1 && !hasReplicaBudget(),
    ceph: reader.ask({ kind: 'CephCluster', namespace }, manager === 'rook').items[0],
    gaps: isShort || manager ? gapsIn(reading) : [],
  };
}
