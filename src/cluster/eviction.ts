import type { Pod, PodDisruptionBudget } from './objects';
import { hasPodFinished, isPodReady, podOwner } from './pod-fault';
import { isGuardBudget, isManagedBudget } from './safeguards';

export type BudgetObstacle = 'impossible-budget' | 'managed-budget' | 'budget-at-zero';

/** Why a pod has not left a draining node. */
export type Obstacle = 'terminating' | 'virtual-machine' | 'two-budgets' | BudgetObstacle;

/** A drain leaves DaemonSet and static pods where they are. */
export const mustLeave = (pod: Pod): boolean =>
  podOwner(pod)?.kind !== 'DaemonSet' &&
  pod.metadata.annotations?.['kubernetes.io/config.mirror'] === undefined;

export const isVirtualMachinePod = (pod: Pod): boolean => podOwner(pod)?.kind === 'VirtualMachineInstance';

/** Its status still describes an earlier spec, or was never computed. */
export const isOutdated = ({ metadata, status }: PodDisruptionBudget): boolean =>
  status?.expectedPods === undefined || (status.observedGeneration ?? 0) < (metadata.generation ?? 0);

/** It would allow no eviction even with all of its pods ready. */
function keepsEveryPod(budget: PodDisruptionBudget): boolean {
  const { desiredHealthy = 0, expectedPods = 0, disruptionsAllowed = 0 } = budget.status ?? {};
  const isCounted = expectedPods > 0 && !isOutdated(budget) && !isGuardBudget(budget);
  return isCounted && disruptionsAllowed === 0 && desiredHealthy >= expectedPods;
}

/** An operator lifts its own budget when it is safe to, so only other budgets can be final. */
export const canNeverAllow = (budget: PodDisruptionBudget): boolean =>
  keepsEveryPod(budget) && !isManagedBudget(budget);

function refuses(budget: PodDisruptionBudget, pod: Pod): boolean {
  const { currentHealthy = 0, desiredHealthy = 0, disruptionsAllowed = 0 } = budget.status ?? {};
  if (!isPodReady(pod)) {
    if (budget.spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow') return false;
    if (desiredHealthy > 0 && currentHealthy >= desiredHealthy) return false;
  }
  return disruptionsAllowed === 0 || isOutdated(budget);
}

/** For a budget that allows no eviction now. */
export function budgetObstacle(budget: PodDisruptionBudget): BudgetObstacle {
  if (!keepsEveryPod(budget)) return 'budget-at-zero';
  return isManagedBudget(budget) ? 'managed-budget' : 'impossible-budget';
}

/** The API server's rules for an eviction, in its own order. `covering` are the budgets that select the pod. */
export function obstacleFor(pod: Pod, covering: readonly PodDisruptionBudget[]): Obstacle | undefined {
  if (!mustLeave(pod)) return undefined;
  if (pod.metadata.deletionTimestamp) return 'terminating';
  if (hasPodFinished(pod) || pod.status?.phase === 'Pending') return undefined;
  if (isVirtualMachinePod(pod)) return 'virtual-machine';
  const [budget, second] = covering;
  if (second) return 'two-budgets';
  if (!budget || !refuses(budget, pod)) return undefined;
  return budgetObstacle(budget);
}
