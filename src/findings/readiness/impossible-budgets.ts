import { canNeverAllow } from '../../cluster/eviction';
import { sentences } from '../../cluster/format';
import { sortedByName } from '../../cluster/ordering';
import { resourceOf } from '../../cluster/resource';
import { gapsIn } from '../../evidence/reader';
import { budgetSentence, impossibleBudgetSteps } from '../advice/budgets';
import type { Check } from './check';

export const impossibleBudgets: Check = {
  id: 'next-budget-impossible',
  about: 'PodDisruptionBudgets can never allow an eviction, so a drain of their pods would not end.',
  scope: 'any',
  label: (t) => t('Pod disruption budgets'),
  gaps: ({ allBudgets }) => gapsIn(allBudgets),
  find({ update, evidence, t }) {
    const budgets = sortedByName(evidence.allBudgets.items.filter(canNeverAllow));
    const [first] = budgets;
    // A single node is never drained.
    if (!first || update.topology === 'single-node') return [];
    return [
      {
        severity: 'warning',
        title: t('{{count}} budgets can never allow an eviction', {
          count: budgets.length,
          defaultValue_one: '{{count}} budget can never allow an eviction',
        }),
        detail: sentences(
          budgetSentence(first, t),
          t('A node that runs such a pod cannot be drained, unless the pod belongs to a DaemonSet.'),
        ),
        resources: budgets.map((budget) => resourceOf('PodDisruptionBudget', budget)),
        steps: impossibleBudgetSteps(first, t),
      },
    ];
  },
};
