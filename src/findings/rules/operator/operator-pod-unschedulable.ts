import type { Rule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodUnschedulable: Rule = {
  id: 'operator-pod-unschedulable',
  about: 'The scheduler finds no node for a pod of an operator that the update waits for.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'unschedulable',
      (name) => t('A pod of operator {{name}} cannot be scheduled', { name }),
      context,
    );
  },
};
