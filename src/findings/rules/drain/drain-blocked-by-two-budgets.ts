import { resourceOf } from '../../../cluster/resource';
import { isManagedBudget } from '../../../cluster/safeguards';
import { lookAtBudget } from '../../advice/budgets';
import { ocOn } from '../../advice/commands';
import { defineRule } from '../../finding';
import { nodesPhrase } from '../../phrases';
import { blockedDrain, blockerGroups, nodesOf } from './blocked-drain';

export const drainBlockedByTwoBudgets = defineRule({
  id: 'drain-blocked-by-two-budgets',
  about:
    'A pod on a draining node is under more than one PodDisruptionBudget, which the API server never evicts.',
  find(context) {
    const { t } = context;
    return blockerGroups('two-budgets', context).map((group) => {
      const [{ pod, budgets }] = group;
      const changeable = budgets.filter((budget) => !isManagedBudget(budget)).slice(-1);
      return {
        ...blockedDrain(group, 'danger', context),
        title: t('Overlapping budgets block the drain of {{nodes}}', {
          nodes: nodesPhrase(nodesOf(group), t),
        }),
        detail: t(
          'Pod {{pod}} in namespace {{namespace}} matches more than one PodDisruptionBudget: {{budgets}}. Such a pod is never evicted, whatever they allow.',
          {
            pod: pod.metadata.name,
            namespace: pod.metadata.namespace,
            budgets: budgets.map(({ metadata }) => metadata.name).join(', '),
          },
        ),
        steps: [
          ...budgets.map((budget) => lookAtBudget(budget, t)),
          ...changeable.map((budget) => ({
            text: t(
              'Narrow a selector, or delete a budget, until only one matches the pod. The pod is then evicted.',
            ),
            command: ocOn('edit', resourceOf('PodDisruptionBudget', budget)),
            disruptive: true,
          })),
        ],
      };
    });
  },
});
