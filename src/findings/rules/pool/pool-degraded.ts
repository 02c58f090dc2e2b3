import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { poolResource } from '../../../cluster/resource';
import { degradedConditions, isPoolAwaited, lookAtPool, poolFaultSeverity } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const poolDegraded = defineRule({
  id: 'pool-degraded',
  about:
    "A pool says Degraded=True. It folds beneath whatever explains it, and is otherwise shown in the pool's own words.",
  find(context) {
    const { update, now, t } = context;
    return update.pools.flatMap((pool): Draft[] => {
      const reasons = degradedConditions(pool);
      const degraded = conditionIf(pool.pool, 'Degraded', 'True') ?? reasons[0];
      if (!degraded || update.stage === 'release') return [];
      const since = changedAt(degraded);
      const words = reasons.find(({ message }) => message)?.message;
      return [
        {
          ...poolFaultSeverity(
            isPoolAwaited(pool, update) ? severityAfter(GRACE.failedNode, since, now, 'warning') : 'info',
            update,
          ),
          title: t('MachineConfigPool {{name}} is degraded', { name: pool.name }),
          detail: words ? t('The message is: {{words}}', { words }) : t('It gives no reason.'),
          since,
          resources: [poolResource(pool)],
          steps: [lookAtPool(pool, context)],
          evidence: reasons.map(conditionText),
          affects: affectedByPools([pool.name], true),
        },
      ];
    });
  },
});
