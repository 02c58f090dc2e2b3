import { earliest, latest, type Time } from '../../../cluster/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { poolLastMoved, type PoolStatus } from '../../../update/pools';
import { isApplying, isRollingNodes } from '../../../update/update';
import { type Context, type Draft, nodeResource, poolResource, type Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase, sentences } from '../../phrases';
import { roomSentence, roomSteps, roomTakers } from '../../pool-room';
import { anyOf, troubleOfLostNodes, troubleOfPools } from '../../symptoms';

const outSince = ({ config }: NodeStatus): Time =>
  config.cordoned ? config.cordonedAt : config.readyChangedAt;

function isHalted(pool: PoolStatus, takers: NodeStatus[], { update }: Context): boolean {
  if (takers.length === 0 || pool.paused || pool.nodes.some(isMoving)) return false;
  // machine-config waits until every control plane node is available, even with all of them updated.
  if (!pool.unfinished) return pool.controlPlane && isApplying(update);
  const failed = pool.nodes.filter(({ phase }) => phase === 'failed').length;
  // Failed nodes that use up the room by themselves have their own finding.
  return 2 * failed < pool.maxUnavailable && takers.length + 2 * failed >= pool.maxUnavailable;
}

export const poolHalted: Rule = {
  id: 'pool-halted',
  about:
    "Cordoned or unready nodes use up a pool's `maxUnavailable`, so it starts no node. No condition reports this.",
  find(context) {
    const { update, now, t } = context;
    if (update.stage === 'release' || update.kind === 'install') return [];
    return update.pools.flatMap((pool): Draft[] => {
      const takers = roomTakers(pool);
      if (!isHalted(pool, takers, context)) return [];
      const isAhead = !pool.targeted || !isRollingNodes(update);
      const since = isAhead ? undefined : latest([poolLastMoved(pool), earliest(takers.map(outSince))]);
      // A node that is only unready may be joining, or about to return.
      const grace = takers.some(({ config }) => config.cordoned) ? GRACE.pool : GRACE.waitingPod;
      const severity = isAhead ? 'info' : severityAfter(grace, since, now, 'warning');
      if (severity === 'info' && !isAhead) return [];
      const names = { name: pool.name, nodes: nodesPhrase(takers, t) };
      return [
        {
          severity,
          title: isAhead
            ? t('Pool {{name}} will be halted by {{nodes}}', names)
            : t('Pool {{name}} is halted by {{nodes}}', names),
          detail: sentences(
            roomSentence(pool, takers, context),
            t('That leaves no room to update another node.'),
          ),
          since,
          resources: [...takers.map(nodeResource), poolResource(pool)],
          steps: roomSteps(pool, takers, context),
          explains: isAhead
            ? undefined
            : anyOf(
                troubleOfPools([pool.name], pool.controlPlane),
                troubleOfLostNodes(
                  takers.filter(({ config }) => !config.ready),
                  update,
                ),
              ),
        },
      ];
    });
  },
};
