import { sentences } from '../../../shared/format';
import { budgetSentence, impossibleBudgetSteps } from '../../advice/budgets';
import { defineRule } from '../../finding';
import { shortListOf } from '../../phrases';
import { blockedDrain, blockerGroups, nodesOf } from './blocked-drain';

export const drainBlockedByBudget = defineRule({
  id: 'drain-blocked-by-budget',
  about: 'A pod on a draining node is under a PodDisruptionBudget that can never allow an eviction.',
  find(context) {
    const { t } = context;
    return blockerGroups('impossible-budget', context).flatMap((group) => {
      const [{ pod, budgets }] = group;
      return budgets.map((budget) => ({
        ...blockedDrain(group, 'danger', context),
        title: t('PodDisruptionBudget {{budget}} blocks the drain of {{nodes}}', {
          budget: budget.metadata.name,
          nodes: shortListOf(nodesOf(group), t),
        }),
        detail: sentences(
          budgetSentence(budget, t),
          t('It can never allow the eviction of pod {{pod}}, so waiting will not help.', {
            pod: pod.metadata.name,
          }),
        ),
        steps: impossibleBudgetSteps(
          budget,
          group.map((blocker) => blocker.pod),
          context.evidence.budgets.get(budget),
          t,
        ),
      }));
    });
  },
});
