import { defineRule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodCreating = defineRule({
  id: 'operator-pod-creating',
  about: 'A pod of an operator that the update waits for is stuck before its containers start.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'creating',
      (name) => t('A pod of cluster Operator {{name}} is stuck starting', { name }),
      context,
    );
  },
});
