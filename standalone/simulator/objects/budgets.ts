import type { BudgetPlan, Scene } from '../scene/scene';
import { ascending, edgesOf, tally } from '../spans';
import { controlledBy, type Track } from '../track';
import { downtimeOf, lifeOf } from './workloads';

function budgetTrack({ clock, random }: Scene, budget: BudgetPlan): Track {
  const { namespace, name, labels, limit, pods, owner, relaxed } = budget;
  const lives = pods.map(lifeOf);
  const downtimes = pods.flatMap(downtimeOf);
  const presentAt = tally(lives);
  const downAt = tally(downtimes);
  const moments = ascending(edgesOf([...lives, ...downtimes]));
  const created = budget.created ?? moments[0] ?? clock.settled;
  const countsAt = (
    minute: number,
  ): Record<'expectedPods' | 'currentHealthy' | 'desiredHealthy' | 'disruptionsAllowed', number> => {
    // With maxUnavailable the controller goes by the owner's replica count, and otherwise by the pods it finds.
    const expectedPods = 'minAvailable' in limit ? presentAt(minute) : presentAt(created);
    const desiredHealthy = 'minAvailable' in limit ? limit.minAvailable : expectedPods - limit.maxUnavailable;
    const currentHealthy = presentAt(minute) - downAt(minute);
    return {
      expectedPods,
      currentHealthy,
      desiredHealthy,
      disruptionsAllowed: Math.max(currentHealthy - desiredHealthy, 0),
    };
  };
  const allowsAt = (minute: number): boolean => countsAt(minute).disruptionsAllowed > 0;
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    namespace,
    name,
    created,
    deleted: relaxed,
    moments: () => moments,
    bodyAt(minute) {
      const allows = allowsAt(minute);
      const other = moments.findLastIndex((moment) => moment <= minute && allowsAt(moment) !== allows);
      const condition = {
        type: 'DisruptionAllowed',
        status: allows ? 'True' : 'False',
        reason: allows ? 'SufficientPods' : 'InsufficientPods',
        message: '',
        observedGeneration: 1,
        lastTransitionTime: clock.stamp(Math.max(moments[other + 1] ?? created, created)),
      };
      return {
        metadata: {
          generation: 1,
          ...(owner && { ownerReferences: [controlledBy(random, { ...owner, namespace })] }),
        },
        spec: { selector: { matchLabels: labels }, ...limit },
        status: { observedGeneration: 1, ...countsAt(minute), conditions: [condition] },
      };
    },
  };
}

export const budgetTracks = (scene: Scene): Track[] =>
  scene.budgets.map((budget) => budgetTrack(scene, budget));
