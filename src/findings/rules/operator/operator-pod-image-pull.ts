import { defineRule } from '../../finding';
import { operatorPodFindings } from './operator-pods';

export const operatorPodImagePull = defineRule({
  id: 'operator-pod-image-pull',
  about: 'A pod of an operator that the update waits for cannot pull its image.',
  find(context) {
    const { t } = context;
    return operatorPodFindings(
      'image-pull',
      (name, count) =>
        t('Pods of cluster Operators {{name}} cannot pull their images', {
          name,
          count,
          defaultValue_one: 'A pod of cluster Operator {{name}} cannot pull its image',
        }),
      context,
    );
  },
});
