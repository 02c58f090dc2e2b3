import { defineRule } from '../../finding';
import { unhealthyOperator } from '../../operator-health';

export const operatorDegraded = defineRule({
  id: 'operator-degraded',
  about:
    'An operator says Degraded=True, or that it does not know its own health, which the update treats alike.',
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
          ? t('Operator {{name}} is degraded', { name })
          : t('Operator {{name}} does not know its own health', { name });
      return unhealthyOperator(status, title, context);
    });
  },
});
