import { defineRule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodNotReady = defineRule({
  id: 'operator-pod-not-ready',
  about: 'A pod of an operator that the update waits for runs, but never becomes ready.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'not-ready',
      (name) => t('A pod of cluster Operator {{name}} does not become ready', { name }),
      context,
    );
  },
});
