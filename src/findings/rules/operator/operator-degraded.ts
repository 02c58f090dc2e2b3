import { defineRule } from '../../finding';
import { unhealthyOperator } from '../../operator-health';

export const operatorDegraded = defineRule({
  id: 'operator-degraded',
  about:
    'An operator says Degraded=True, or that it reports an unknown status, which the update treats alike.',
  find(context) {
    const { update, t } = context;
    const degraded =
      update.stage === 'release'
        ? []
        : update.operators.filter(({ trouble, health }) => trouble && health !== 'unavailable');
    return degraded.map((status) => {
      const { name, health } = status;
      const title =
        health === 'degraded'
          ? t('Cluster Operator {{name}} is degraded', { name })
          : t('Cluster Operator {{name}} reports an unknown status', { name });
      return unhealthyOperator(status, title, context);
    });
  },
});
