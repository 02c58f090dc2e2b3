import { cannotCount } from '../../cluster/budget-limit';
import { consolePath, podsPath } from '../../cluster/console-paths';
import { errorIn } from '../../cluster/messages/errors';
import type { Pod, PodDisruptionBudget } from '../../cluster/objects';
import { isPodReady, podOwner } from '../../cluster/pod-fault';
import { type Resource, resourceOf } from '../../cluster/resource';
import { isManagedBudget } from '../../cluster/safeguards';
import { termCount } from '../../cluster/selectors';
import type { BudgetEvidence } from '../../evidence/budgets';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { oc, ocOn } from './commands';
import { errorAdvice } from './errors';
import { leaveManagedBudget } from './managed-budgets';
import { podFaultDetail, podFaultSteps } from './pods';

export function budgetSentence({ metadata, status }: PodDisruptionBudget, t: Translate): string {
  return t(
    'PodDisruptionBudget {{name}} in namespace {{namespace}} must keep {{needed}} of {{total}} pods ready (ready now: {{ready}}).',
    {
      name: metadata.name,
      namespace: metadata.namespace,
      needed: status?.desiredHealthy ?? 0,
      total: status?.expectedPods ?? 0,
      ready: status?.currentHealthy ?? 0,
    },
  );
}

export function lookAtBudget(budget: PodDisruptionBudget, t: Translate): Step {
  const resource = resourceOf('PodDisruptionBudget', budget);
  return {
    text: t('Look at PodDisruptionBudget {{name}}', { name: resource.name }),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
}

/** For a budget whose own limit keeps the pods. `kept` are those that must leave. */
export function impossibleBudgetSteps(
  budget: PodDisruptionBudget,
  kept: readonly Pod[],
  seen: BudgetEvidence | undefined,
  t: Translate,
): Step[] {
  const { minAvailable } = budget.spec ?? {};
  const covered = seen?.covered;
  const relax: Step = { action: 'relax-budget', budget, kept, covered };
  // More replicas help only against a fixed minimum, and only where a controller makes them.
  const canAddReplicas = typeof minAvailable === 'number' && (kept.length === 0 || kept.some(podOwner));
  const text = t("Ask the workload's owner to add replicas until there are more than {{minAvailable}}.", {
    minAvailable,
  });
  return [
    lookAtBudget(budget, t),
    ...(seen?.unreadyPod ? podFaultSteps(seen.unreadyPod, t).slice(0, 1) : []),
    ...(canAddReplicas
      ? [
          { action: 'change-object' as const, text },
          { ...relax, alternative: true },
        ]
      : [relax]),
  ];
}

/** For a budget that allows no eviction though it lacks no pod. */
export const uncountedBudgetSteps = (
  budget: PodDisruptionBudget,
  kept: readonly Pod[],
  seen: BudgetEvidence,
  t: Translate,
): Step[] => (cannotCount(budget) ? impossibleBudgetSteps(budget, kept, seen, t) : [lookAtBudget(budget, t)]);

/** The object that a budget waits for, beyond itself and its owner. */
export function awaitedResources({ unreadyPod, creationFailure }: BudgetEvidence): Resource[] {
  if (unreadyPod) return [resourceOf('Pod', unreadyPod.pod)];
  return creationFailure ? [creationFailure.replicaSet] : [];
}

export function awaitedSentence(
  { unreadyPod, creationFailure }: BudgetEvidence,
  t: Translate,
): string | undefined {
  if (unreadyPod) return podFaultDetail(unreadyPod, t);
  return (
    creationFailure &&
    t('ReplicaSet {{name}} cannot create the missing pod: {{message}}', {
      name: creationFailure.replicaSet.name,
      message: creationFailure.condition.message,
    })
  );
}

function repairSteps(
  budget: PodDisruptionBudget,
  { unreadyPod, creationFailure }: BudgetEvidence,
  t: Translate,
): Step[] {
  if (unreadyPod) return podFaultSteps(unreadyPod, t);
  if (creationFailure) {
    const { replicaSet, condition, isOfRelease } = creationFailure;
    const advice = errorAdvice(
      errorIn(condition.message),
      { namespace: replicaSet.namespace, isOfRelease },
      t,
    );
    const text = t('Read why ReplicaSet {{name}} cannot create pods, and remove that cause', {
      name: replicaSet.name,
    });
    return [
      { text, url: consolePath(replicaSet), command: ocOn('describe', replicaSet) },
      ...(advice?.steps ?? []),
    ];
  }
  const { namespace = '' } = budget.metadata;
  return [
    {
      text: t(
        'Find the pod that is missing or not ready. It may have no node to run on while nodes are cordoned.',
      ),
      url: podsPath(namespace),
      command: oc('-n', namespace, 'get', 'pods', '-o', 'wide'),
    },
  ];
}

/** For a budget that allows no eviction until more of its pods are ready. `kept` are those that it keeps. */
export function spentBudgetSteps(
  budget: PodDisruptionBudget,
  seen: BudgetEvidence,
  kept: readonly Pod[],
  t: Translate,
): Step[] {
  const repair = repairSteps(budget, seen, t);
  if (isManagedBudget(budget)) return [...repair, leaveManagedBudget(budget, t)];
  const evict: Step[] =
    kept.length > 0 && !kept.some(isPodReady)
      ? [{ action: 'evict-unready-pods', budget, alternative: true }]
      : [];
  return [lookAtBudget(budget, t), ...repair, ...evict];
}

/** The budget to change is the catch-all, and not the one that came with the workload. */
export function overlappingBudgetSteps(budgets: readonly PodDisruptionBudget[], t: Translate): Step[] {
  const budget = budgets
    .filter((one) => !isManagedBudget(one))
    .sort(
      (a, b) =>
        termCount(b.spec?.selector) - termCount(a.spec?.selector) ||
        (a.status?.expectedPods ?? 0) - (b.status?.expectedPods ?? 0),
    )
    .at(-1);
  const fix: Step = budget
    ? { action: 'narrow-budget', budget }
    : {
        action: 'change-object',
        text: t(
          'Find out who added the second PodDisruptionBudget. If an Operator did, turn it off in the resource that owns it.',
        ),
      };
  return [...budgets.slice(0, 3).map((one) => lookAtBudget(one, t)), fix];
}
