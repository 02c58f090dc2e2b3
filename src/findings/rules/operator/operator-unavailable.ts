import { defineRule } from '../../finding';
import { unhealthyOperator } from '../../operator-health';

export const operatorUnavailable = defineRule({
  id: 'operator-unavailable',
  about: 'An operator says Available=False.',
  find(context) {
    const { update, t } = context;
    const unavailable =
      update.stage === 'release' ? [] : update.operators.filter(({ health }) => health === 'unavailable');
    return unavailable.map((status) =>
      unhealthyOperator(
        status,
        t('Cluster Operator {{name}} is not available', { name: status.name }),
        context,
      ),
    );
  },
});
