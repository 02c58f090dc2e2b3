import { consolePath, podsPath } from '../../cluster/console-paths';
import type { Pod } from '../../cluster/kinds/pod';
import type { PodDisruptionBudget } from '../../cluster/objects';
import { isPodReady, podOwner } from '../../cluster/pod-fault';
import { type Resource, resourceOf } from '../../cluster/resource';
import { isManagedBudget } from '../../cluster/safeguards';
import type { Translate } from '../../cluster/translate';
import type { BudgetEvidence } from '../../evidence/budgets';
import type { Step } from '../finding';
import { oc, ocOn, ocPatch } from './commands';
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

const EVICT_UNREADY = { unhealthyPodEvictionPolicy: 'AlwaysAllow' };

const evictUnreadyPods = (budget: PodDisruptionBudget, t: Translate): Step => ({
  text: t(
    "With the workload's owner, allow the eviction of pods that are not ready. They restart on another node.",
  ),
  command: ocPatch(resourceOf('PodDisruptionBudget', budget), { spec: EVICT_UNREADY }),
  disruptive: true,
  alternative: true,
});

/** Never for a managed budget, which `canNeverAllow` leaves out. */
export function impossibleBudgetSteps(budget: PodDisruptionBudget, t: Translate, pod?: Pod): Step[] {
  const { minAvailable } = budget.spec ?? {};
  const { currentHealthy = 0, expectedPods = 0 } = budget.status ?? {};
  // A pod that is not ready already uses up the one that the budget would give.
  const unready = currentHealthy < expectedPods ? EVICT_UNREADY : {};
  // The disruption controller cannot apply maxUnavailable to pods that have no controller.
  const limit =
    pod && !podOwner(pod) ? { minAvailable: expectedPods - 1 } : { minAvailable: null, maxUnavailable: 1 };
  const relax = {
    text: t(
      "With the workload's owner, allow one eviction at a time. The workload loses that pod until it restarts on another node.",
    ),
    command: ocPatch(resourceOf('PodDisruptionBudget', budget), {
      spec: { ...limit, ...unready },
    }),
    disruptive: true,
  };
  // More replicas help only against a fixed minimum.
  if (typeof minAvailable !== 'number') return [lookAtBudget(budget, t), relax];
  const text = t("Ask the workload's owner to add replicas until there are more than {{minAvailable}}.", {
    minAvailable,
  });
  return [lookAtBudget(budget, t), { text }, { ...relax, alternative: true }];
}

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
    const { replicaSet } = creationFailure;
    const text = t('Read why ReplicaSet {{name}} cannot create pods, and remove that cause', {
      name: replicaSet.name,
    });
    return [{ text, url: consolePath(replicaSet), command: ocOn('describe', replicaSet) }];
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

/** For a budget that allows no eviction until more of its pods are ready. `pod` is the one that it keeps. */
export function spentBudgetSteps(
  budget: PodDisruptionBudget,
  seen: BudgetEvidence,
  pod: Pod | undefined,
  t: Translate,
): Step[] {
  const repair = repairSteps(budget, seen, t);
  if (isManagedBudget(budget)) return [...repair, leaveManagedBudget(budget, t)];
  return [
    lookAtBudget(budget, t),
    ...repair,
    ...(!pod || isPodReady(pod) ? [] : [evictUnreadyPods(budget, t)]),
  ];
}

export function overlappingBudgetSteps(budgets: readonly PodDisruptionBudget[], t: Translate): Step[] {
  const changeable = budgets.findLast((budget) => !isManagedBudget(budget));
  const fix = changeable
    ? {
        text: t(
          'Narrow the selector of PodDisruptionBudget {{name}}, or delete it, so that only one matches the pod. The pod can then be evicted.',
          { name: changeable.metadata.name },
        ),
        command: ocOn('edit', resourceOf('PodDisruptionBudget', changeable)),
        disruptive: true,
      }
    : {
        text: t(
          'Find out who added the second PodDisruptionBudget. If an Operator did, turn it off in the resource that owns it.',
        ),
      };
  return [...budgets.slice(0, 3).map((budget) => lookAtBudget(budget, t)), fix];
}
