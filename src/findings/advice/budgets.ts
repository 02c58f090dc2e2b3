import { consolePath } from '../../cluster/console-paths';
import type { PodDisruptionBudget } from '../../cluster/objects';
import { resourceOf } from '../../cluster/resource';
import { budgetOwner } from '../../cluster/safeguards';
import type { Translate } from '../../cluster/translate';
import type { Step } from '../finding';
import { ocOn, ocPatch } from './commands';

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
    text: t('Look at budget {{name}}', { name: resource.name }),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
}

const EVICT_UNREADY = { unhealthyPodEvictionPolicy: 'AlwaysAllow' };

export const evictUnreadyPods = (budget: PodDisruptionBudget, t: Translate): Step => ({
  text: t('Or, with its owner, let the budget give up pods that are not ready. They restart elsewhere.'),
  command: ocPatch(resourceOf('PodDisruptionBudget', budget), { spec: EVICT_UNREADY }),
  disruptive: true,
});

export function leaveManagedBudget(budget: PodDisruptionBudget, t: Translate): Step {
  const owner = budgetOwner(budget);
  const { namespace } = budget.metadata;
  if (!owner)
    return {
      text: t('An operator manages this budget. Leave it as it is, and check the health of that operator.'),
    };
  return {
    text: t(
      '{{kind}} {{name}} manages this budget. Leave the budget as it is, and read what its owner waits for',
      {
        kind: owner.kind,
        name: owner.name,
      },
    ),
    command: ocOn('describe', { ...owner, namespace }),
  };
}

/** Never for a managed budget, which `canNeverAllow` leaves out. */
export function impossibleBudgetSteps(budget: PodDisruptionBudget, t: Translate): Step[] {
  const { minAvailable } = budget.spec ?? {};
  const { currentHealthy = 0, expectedPods = 0 } = budget.status ?? {};
  // A pod that is not ready already uses up the one that the budget would give.
  const unready = currentHealthy < expectedPods ? EVICT_UNREADY : {};
  const patch = { spec: { minAvailable: null, maxUnavailable: 1, ...unready } };
  return [
    lookAtBudget(budget, t),
    // More replicas help only against a fixed minimum.
    ...(typeof minAvailable === 'number'
      ? [
          {
            text: t('Ask its owner to add replicas until there are more than {{minAvailable}}.', {
              minAvailable,
            }),
          },
        ]
      : []),
    {
      text: t(
        'With its owner, let the budget give up one pod at a time. The workload loses that pod until it restarts elsewhere.',
      ),
      command: ocPatch(resourceOf('PodDisruptionBudget', budget), patch),
      disruptive: true,
    },
  ];
}
