import { poolResource } from '../../../cluster/resource';
import { isMoving } from '../../../update/nodes';
import { invalidLimitText, poolFaultSeverity } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const poolMaxUnavailableInvalid = defineRule({
  id: 'pool-max-unavailable-invalid',
  about:
    'A MachineConfigPool\'s `maxUnavailable` is text that the controller cannot parse, such as `"2"`, so it starts no node. Only its log says so.',
  find: (context) =>
    context.update.pools.flatMap((pool): Draft[] => {
      const { update, now } = context;
      const { name, invalidMaxUnavailable: value } = pool;
      if (value === undefined || !pool.unfinished || pool.paused || update.stage === 'release') return [];
      // It holds nothing yet while its own nodes finish, or in the first minutes of a control plane that rolls beside it.
      const isAhead =
        pool.nodes.some(isMoving) ||
        (update.nodes.some(isMoving) && severityAfter(GRACE.pool, pool.startedAt, now) === 'info');
      return [
        {
          ...(isAhead ? { severity: 'warning', advisory: true } : poolFaultSeverity('danger', update)),
          ...invalidLimitText(pool, context),
          resources: [poolResource(pool)],
          steps: [{ action: 'correct-max-unavailable', pool }],
          affects: affectedByPools([name], pool.controlPlane),
        },
      ];
    }),
});
