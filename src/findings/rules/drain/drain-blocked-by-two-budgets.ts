import { overlappingBudgetSteps } from '../../advice/budgets';
import { defineRule } from '../../finding';
import { listOf, shortListOf } from '../../phrases';
import { blockedDrain, blockerGroups, nodesOf } from './blocked-drain';

export const drainBlockedByTwoBudgets = defineRule({
  id: 'drain-blocked-by-two-budgets',
  about:
    'A pod on a draining node is under more than one PodDisruptionBudget, which the API server never evicts.',
  find(context) {
    const { t } = context;
    return blockerGroups('two-budgets', context).map((group) => {
      const [{ pod, budgets }] = group;
      return {
        ...blockedDrain(group, 'danger', context),
        title: t('Overlapping PodDisruptionBudgets block the drain of {{nodes}}', {
          nodes: shortListOf(nodesOf(group), t),
        }),
        detail: t(
          'Pod {{pod}} in namespace {{namespace}} matches more than one PodDisruptionBudget: {{budgets}}. Such a pod is never evicted, whatever they allow.',
          {
            pod: pod.metadata.name,
            namespace: pod.metadata.namespace,
            budgets: listOf(
              budgets.map(({ metadata }) => metadata),
              t,
            ),
          },
        ),
        steps: overlappingBudgetSteps(budgets, t),
      };
    });
  },
});
