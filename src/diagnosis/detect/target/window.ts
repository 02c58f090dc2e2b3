// Whether the update fits a maintenance window, and what would make it fit.
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { type MinuteRange, nextUpdateEstimate, type PoolSettings } from '../../../update/estimate';
import { workerPools } from '../../../update/paused-pools';
import { hopsTo, planTo } from '../../../update/plan';
import { mostAtOnce } from '../../../update/pool-estimates';
import type { PoolStatus } from '../../../update/update';
import { type DetectorContext, ownFault } from '../detector';
import { isSafeAt } from '../drain/rehearsal';
import { canEstimate, missingLists } from '../lists';

export interface SlowPool {
  pool: PoolStatus;
  /** The least with which it fits. Undefined where that is more nodes than may be out at once. */
  maxUnavailable: number | undefined;
  /** The rehearsal shows that no drain blocks with that many. */
  isSafe: boolean;
}

/** A plan pauses and resumes the pools itself, so there only a higher limit saves time. */
function estimateWith(settings: PoolSettings | undefined, { target, update }: DetectorContext): MinuteRange {
  return planTo(target, update, settings)?.estimate ?? nextUpdateEstimate(update, settings);
}

/** The upper end of the range counts, since an update cannot be stopped when the window closes. */
const fitsWith = (settings: PoolSettings | undefined, context: DetectorContext): boolean =>
  estimateWith(settings, context).maxMinutes <= (context.windowMinutes ?? Infinity);

/** As if the other workers took no time. */
const alone =
  (pool: PoolStatus | undefined, maxUnavailable = pool?.maxUnavailable ?? 1): PoolSettings =>
  (one) => {
    if (one === pool) return { maxUnavailable };
    return one.controlPlane ? {} : { paused: true, maxUnavailable: one.total };
  };

/** More nodes at once are never safer, so only the least that fits is rehearsed. */
function slowPool(pool: PoolStatus, context: DetectorContext): SlowPool {
  for (let limit = pool.maxUnavailable + 1; limit <= mostAtOnce(pool); limit++)
    if (fitsWith(alone(pool, limit), context))
      return { pool, maxUnavailable: limit, isSafe: isSafeAt(pool, limit, context) };
  return { pool, maxUnavailable: undefined, isSafe: false };
}

export const windowOverrun = ownFault('start', (context) => {
  const { windowMinutes, target, update } = context;
  if (windowMinutes === undefined) return [];
  if (!canEstimate(context)) {
    context.require(missingLists(['Node', 'MachineConfigPool'], context));
    return [];
  }
  if (fitsWith(undefined, context)) return [];
  const slowPools = (fitsWith(alone(undefined), context) ? workerPools(update) : [])
    .filter((pool) => !pool.nodePool && !fitsWith(alone(pool), context))
    .map((pool) => slowPool(pool, context));
  // Each slow pool is raised where that is safe, and else paused.
  const remedy: PoolSettings = (one) => {
    const slow = slowPools.find(({ pool }) => pool === one);
    if (!slow) return {};
    return slow.isSafe ? { maxUnavailable: slow.maxUnavailable } : { paused: true };
  };
  return [
    {
      object: VERSION_RESOURCE,
      isAboutPlan: true,
      estimate: estimateWith(undefined, context),
      isPlan: hopsTo(target, update).length > 0,
      slowPools,
      shortened: fitsWith(remedy, context) ? estimateWith(remedy, context) : undefined,
    },
  ];
});
