import { expectedNodeMinutes, historicalPace, priorPace } from './pace';
import { controlPlaneMinutes, OS_BUILD_MINUTES, roundCount, wrapUpMinutes } from './plan';
import { activePools, operatorMinutesLeft, type PoolEstimate, poolEstimates } from './pool-estimates';
import type { PoolStatus } from './pools';
import type { Update } from './update';

export interface MinuteRange {
  minMinutes: number;
  likelyMinutes: number;
  maxMinutes: number;
}

export interface Estimate extends MinuteRange {
  /** Until the pools can start. */
  operatorMinutes: number;
  /** Undefined once the control plane is done. */
  controlPlaneMinutes: number | undefined;
  /** Paused pools are left out. */
  pools: ReadonlyMap<string, PoolEstimate>;
}

const WIDE = { below: 0.66, above: 1.62 };
const NARROW = { below: 0.8, above: 1.3 };

function rangeAround(minutes: number, { below, above } = WIDE): MinuteRange {
  const likelyMinutes = Math.max(1, Math.round(minutes));
  return {
    minMinutes: Math.ceil(likelyMinutes * below),
    likelyMinutes,
    maxMinutes: Math.max(2, Math.floor(likelyMinutes * above)),
  };
}

/** Undefined when some pool cannot go on, since nothing says when it will. */
export function estimateOf(update: Update, now: number): Estimate | undefined {
  const pools = poolEstimates(update, now);
  if (pools.size < activePools(update).length) return undefined;
  const operatorMinutes = operatorMinutesLeft(update, now);
  const poolTimes = update.pools.map((pool) =>
    pool.controlPlane ? (pools.get(pool.name)?.minutes ?? 0) : 0,
  );
  const wrapsUp = update.topology !== 'hosted' && (update.release.applying || update.stage === 'release');
  const wrapUp = wrapsUp ? wrapUpMinutes(update) * priorPace(update) : 0;
  const controlPlane = Math.max(operatorMinutes, ...poolTimes) + wrapUp;
  const [longest] = [...pools.values()].sort((a, b) => b.minutes - a.minutes);
  const spread = (longest?.pace.samples ?? 0) >= 3 ? NARROW : WIDE;
  return {
    ...rangeAround(Math.max(controlPlane, longest?.minutes ?? 0), spread),
    operatorMinutes,
    controlPlaneMinutes: controlPlane > 0 ? controlPlane : undefined,
    pools,
  };
}

/** The range is for the whole update, without the pools that are paused. */
export interface NextUpdateEstimate extends MinuteRange {
  /** Operators and control plane nodes. */
  controlPlaneMinutes: number;
  /** Each pool's own time, from when it gets its target or is resumed. Pools roll side by side. */
  pools: { name: string; minutes: number; paused: boolean }[];
}

/** How long an update started now would take. */
export function nextUpdateEstimate(update: Update): NextUpdateEstimate {
  const pace = historicalPace(update);
  const pools = update.pools.filter(({ total }) => total > 0);
  const minutes = (pool: PoolStatus): number =>
    roundCount(pool) * expectedNodeMinutes(pool, update, pace) + (pool.layered ? OS_BUILD_MINUTES : 0);
  const longest = (test: (pool: PoolStatus) => boolean): number =>
    Math.max(0, ...pools.filter(test).map(minutes));
  const controlPlane = controlPlaneMinutes(update) * pace;
  const workersAfter =
    longest((pool) => !pool.controlPlane && !pool.paused) - longest((pool) => pool.controlPlane);
  return {
    ...rangeAround(controlPlane + Math.max(0, workersAfter)),
    controlPlaneMinutes: Math.round(controlPlane),
    pools: pools.map((pool) => ({
      name: pool.name,
      minutes: Math.round(minutes(pool)),
      paused: pool.paused,
    })),
  };
}
