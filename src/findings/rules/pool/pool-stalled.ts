import { nodeResource, poolResource } from '../../../cluster/resource';
import { latest } from '../../../shared/time';
import type { Translate } from '../../../shared/translate';
import { stepStartedAt } from '../../../update/node-steps';
import { isMoving } from '../../../update/nodes';
import { poolLastMoved, type PoolStatus } from '../../../update/pools';
import { isRollingNodes, type Update } from '../../../update/update';
import { readDaemonLog } from '../../advice/nodes';
import { readControllerLog } from '../../advice/pools';
import { affectedByPools } from '../../affected';
import { type Context, defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { hasNodesLeft } from '../../max-unavailable';
import { listOf } from '../../phrases';
import { waitsOnlyForGracePeriods } from '../drain/blocked-drain';

/** From 4.23 the arbiter waits for the masters. */
const waitsItsTurn = ({ name }: PoolStatus, { pools }: Update): boolean =>
  name === 'arbiter' && pools.some((pool) => pool.name === 'master' && pool.unfinished);

const waitsForGracePeriods = ({ name }: PoolStatus, { evidence, now }: Context): boolean => {
  const drains = evidence.drains.filter(({ node }) => node.pool === name);
  return drains.length > 0 && drains.every((drain) => waitsOnlyForGracePeriods(drain, now));
};

const stillSentence = (pool: PoolStatus, t: Translate): string =>
  hasNodesLeft(pool)
    ? t('It has nodes left, and has started none of them.')
    : t('Every node has its update, but the MachineConfigPool does not report that it is done.');

export const poolStalled = defineRule({
  id: 'pool-stalled',
  about: 'A pool has nodes left, none has begun or ended a step for a long time, and no cause is in sight.',
  find(context) {
    const { update, evidence, now, t } = context;
    if (!isRollingNodes(update) || update.nodesState !== 'ready') return [];
    return update.pools.flatMap((pool): Draft[] => {
      const moving = pool.nodes.filter(isMoving);
      if (
        !pool.unfinished ||
        (!pool.targeted && update.release.applying) ||
        (pool.paused && moving.length === 0) ||
        waitsItsTurn(pool, update)
      )
        return [];
      const moved = poolLastMoved(pool);
      // Spares a large, busy pool the search of each node's records.
      if (moved !== undefined && severityAfter(GRACE.stillPool, moved, now) === 'info') return [];
      const since = latest([
        moved,
        pool.targeted ? update.startedAt : update.release.completedAt,
        ...moving.map((node) => stepStartedAt(node, update, evidence.nodes.get(node.name)?.records)),
      ]);
      const severity = severityAfter(GRACE.stillPool, since, now);
      if (severity === 'info' || waitsForGracePeriods(pool, context)) return [];
      const controller = readControllerLog(t('Check that the controller runs, and read its log'));
      return [
        {
          severity,
          title: pool.nodePool
            ? t('NodePool {{name}} may be stuck', { name: pool.name })
            : t('MachineConfigPool {{name}} may be stuck', { name: pool.name }),
          detail:
            moving.length > 0
              ? t('No node has begun or ended a step for longer than usual. In progress: {{names}}.', {
                  names: listOf(moving, t),
                })
              : stillSentence(pool, t),
          since,
          resources: [poolResource(pool), ...moving.map(nodeResource)],
          steps: [...moving.slice(0, 1).map((node) => readDaemonLog(node, context)), controller],
          affects: affectedByPools([], pool.controlPlane),
        },
      ];
    });
  },
});
