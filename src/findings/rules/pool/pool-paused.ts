import { poolResource } from '../../../cluster/resource';
import { resumePool } from '../../advice/pools';
import { defineRule } from '../../finding';
import { listOf } from '../../phrases';

export const poolPaused = defineRule({
  id: 'pool-paused',
  about:
    'Worker pools with nodes left to update are paused. That is a deliberate practice, so it is only a note.',
  find(context) {
    const { update, t } = context;
    const pools = update.pools.filter((pool) => pool.paused && !pool.controlPlane && pool.unfinished);
    if (pools.length === 0) return [];
    const count = pools.reduce((sum, { done, total }) => sum + total - done, 0);
    return [
      {
        severity: 'info',
        title: t('Pools {{names}} are paused', {
          count: pools.length,
          names: listOf(pools, t),
          defaultValue_one: 'Pool {{names}} is paused',
        }),
        detail: t(
          '{{count}} nodes stay as they are until you resume. The control plane does not wait for them.',
          {
            count,
            defaultValue_one:
              '{{count}} node stays as it is until you resume. The control plane does not wait for it.',
          },
        ),
        resources: pools.map(poolResource),
        steps: pools.map((pool) => resumePool(pool, context)),
      },
    ];
  },
});
