import { defineRule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodCrashLoop = defineRule({
  id: 'operator-pod-crash-loop',
  about: 'A pod of an operator that the update waits for keeps crashing.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'crash-loop',
      (name) => t('A pod of cluster Operator {{name}} keeps crashing', { name }),
      context,
    );
  },
});
