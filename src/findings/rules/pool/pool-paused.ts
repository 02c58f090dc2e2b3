import { poolResource } from '../../../cluster/resource';
import { isPausedBySriov } from '../../../cluster/safeguards';
import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { pausedPoolSteps, purposeOf, purposeSentence } from '../../advice/paused-pools';
import { defineRule } from '../../finding';
import { listOf } from '../../phrases';

export const poolPaused = defineRule({
  id: 'pool-paused',
  about:
    'Worker MachineConfigPools with nodes left to update are paused, as in a control-plane-only or canary update. That is deliberate, so it is only a note.',
  find(context) {
    const { update, t } = context;
    const paused = update.pools.filter(
      (pool) => pool.paused && !pool.controlPlane && pool.unfinished && !isPausedBySriov(pool.pool),
    );
    return [...groupBy(paused, (pool) => purposeOf(pool, context)).values()].map((pools) => ({
      severity: 'info',
      title: t('MachineConfigPools {{names}} are paused', {
        count: pools.length,
        names: listOf(pools, t),
        defaultValue_one: 'MachineConfigPool {{names}} is paused',
      }),
      detail: sentences(
        purposeSentence(pools[0], context),
        t('{{count}} nodes stay as they are until you resume. The control plane does not wait for them.', {
          count: pools.reduce((sum, { done, total }) => sum + total - done, 0),
          defaultValue_one:
            '{{count}} node stays as it is until you resume. The control plane does not wait for it.',
        }),
      ),
      resources: pools.map(poolResource),
      steps: pausedPoolSteps(pools, context),
    }));
  },
});
