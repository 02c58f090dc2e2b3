import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { poolResource } from '../../../cluster/resource';
import { nameList, sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { isPoolAwaited, lookAtPool, poolFaultSeverity, renderAdvice } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const poolRenderFailed = defineRule({
  id: 'pool-render-failed',
  about: "A pool's MachineConfigs cannot be rendered, so it gets no new target while its nodes look healthy.",
  find(context) {
    const { update, now, t } = context;
    const failures = update.pools.flatMap((pool) => {
      const condition = conditionIf(pool.pool, 'RenderDegraded', 'True');
      return condition && update.stage !== 'release' ? [{ pool, condition }] : [];
    });
    // Custom pools inherit the worker pool's MachineConfigs, and fail with the same error.
    const groups = groupBy(failures, ({ pool, condition }) =>
      condition.message?.replace(`pool ${pool.name}`, ''),
    );
    return [...groups.values()].map((group) => {
      const [{ pool, condition }] = group;
      const names = group.map((failure) => failure.pool.name);
      const since = earliest(group.map((failure) => changedAt(failure.condition)));
      const advice = renderAdvice(pool, context);
      const isAwaited = group.some((failure) => isPoolAwaited(failure.pool, update));
      return {
        ...poolFaultSeverity(isAwaited ? severityAfter(GRACE.pool, since, now, 'warning') : 'info', update),
        title: t('The configuration of MachineConfigPool {{name}} cannot be rendered', {
          name: nameList(names, t),
        }),
        detail: sentences(
          t('It gets no new configuration, although its nodes look healthy.'),
          advice?.meaning,
          t('The message is: {{words}}', { words: condition.message ?? '' }),
        ),
        since,
        resources: group.map((failure) => poolResource(failure.pool)),
        steps: [lookAtPool(pool, context), ...(advice?.steps ?? [])],
        evidence: [conditionText(condition)],
        affects: affectedByPools(names, true),
      };
    });
  },
});
