// The limit with which the disruption controller lets a PodDisruptionBudget's pods leave one at a time.
import { conditionOf } from './conditions';
import type { Pod, PodDisruptionBudget } from './objects';
import { hasPodFinished, isPodReady, podOwner } from './pod-fault';

/** With any limit but a fixed minimum, the controller counts replicas, and fails on pods that nothing scales. */
const isCounted = (budget: PodDisruptionBudget): boolean =>
  Boolean(budget.status?.expectedPods) && conditionOf(budget, 'DisruptionAllowed')?.reason !== 'SyncFailed';

/** Unlike a budget that the controller has only yet to look at. */
export const cannotCount = (budget: PodDisruptionBudget): boolean =>
  typeof budget.spec?.minAvailable !== 'number' &&
  !isCounted(budget) &&
  (Boolean(budget.status?.currentHealthy) ||
    conditionOf(budget, 'DisruptionAllowed')?.reason === 'SyncFailed');

export const countsReplicas = (budget: PodDisruptionBudget): boolean =>
  typeof budget.spec?.minAvailable !== 'number' && isCounted(budget);

const running = (pods: readonly Pod[]): Pod[] => pods.filter((pod) => !hasPodFinished(pod));

export const barePodsAmong = (pods: readonly Pod[]): Pod[] => running(pods).filter((pod) => !podOwner(pod));

/** A fixed minimum counts finished pods too, so there the pods themselves tell best. */
export function missingPods(budget: PodDisruptionBudget, covered: readonly Pod[] | undefined): number {
  const { expectedPods = 0, currentHealthy = 0 } = budget.status ?? {};
  return covered && !countsReplicas(budget)
    ? running(covered).filter((pod) => !isPodReady(pod) || pod.metadata.deletionTimestamp).length
    : Math.max(0, expectedPods - currentHealthy);
}

/**
 * `maxUnavailable` works only where the status proves that the controller can count replicas, and that all exist.
 * A fixed minimum works for any pods, if it does not count on those that never come back.
 */
export function relaxedLimit(
  budget: PodDisruptionBudget,
  covered: readonly Pod[] | undefined,
  kept: readonly Pod[],
): object {
  if (countsReplicas(budget)) return { minAvailable: null, maxUnavailable: 1 };
  const all = covered ? running(covered).length : (budget.status?.expectedPods ?? 0);
  const minAvailable = Math.max(0, all - barePodsAmong(covered ?? kept).length - 1);
  return { minAvailable, ...(budget.spec?.maxUnavailable !== undefined && { maxUnavailable: null }) };
}
