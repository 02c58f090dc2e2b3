import { defineRule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodUnschedulable = defineRule({
  id: 'operator-pod-unschedulable',
  about: 'The scheduler finds no node for a pod of an operator that the update waits for.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'unschedulable',
      (name, count) =>
        t('Pods of cluster Operators {{name}} cannot be scheduled', {
          name,
          count,
          defaultValue_one: 'A pod of cluster Operator {{name}} cannot be scheduled',
        }),
      context,
    );
  },
});
