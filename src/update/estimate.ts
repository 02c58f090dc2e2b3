import { MACHINE_CONFIG } from '../cluster/run-levels';
import { expectedNodeMinutes, historicalPace, nodePace, priorPace } from './pace';
import { activePools, operatorMinutesLeft, type PoolEstimate, poolEstimates } from './pool-estimates';
import {
  controlPlaneMinutes,
  levelMinutes,
  machineConfigMinutes,
  OS_BUILD_MINUTES,
  roundCount,
  usualNodeMinutes,
  wrapUpMinutes,
} from './progress';
import {
  type NodePhase,
  type NodeStatus,
  type OperatorStatus,
  poolFor,
  type PoolStatus,
  type Update,
} from './update';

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

export function rangeAround(minutes: number, { below, above } = WIDE): MinuteRange {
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

/** What to assume in place of a pool's own settings. */
export type PoolSettings = (pool: PoolStatus) => Partial<Pick<PoolStatus, 'paused' | 'maxUnavailable'>>;

/** How long an update started now would take. */
export function nextUpdateEstimate(update: Update, settings?: PoolSettings): NextUpdateEstimate {
  const pace = historicalPace(update);
  const pools = update.pools
    .filter(({ total }) => total > 0)
    .map((pool) => {
      const assumed = { ...pool, ...settings?.(pool) };
      // Resumed as things stand, a pool has only the rest of its nodes to do.
      if (!settings && pool.paused && pool.unfinished) assumed.total -= pool.done;
      // A node's time comes from the last update, which ran with the pool's own settings.
      const rolling = roundCount(assumed) * expectedNodeMinutes(pool, update, pace);
      return { ...assumed, minutes: rolling + (pool.layered ? OS_BUILD_MINUTES : 0) };
    });
  const longest = (test: (pool: PoolStatus) => boolean): number =>
    Math.max(0, ...pools.filter(test).map(({ minutes }) => minutes));
  const controlPlane = controlPlaneMinutes(update) * pace;
  const workersAfter =
    longest((pool) => !pool.controlPlane && !pool.paused) - longest((pool) => pool.controlPlane);
  return {
    ...rangeAround(controlPlane + Math.max(0, workersAfter)),
    controlPlaneMinutes: Math.round(controlPlane),
    pools: pools.map(({ name, minutes, paused }) => ({ name, minutes: Math.round(minutes), paused })),
  };
}

// The times that the page shows beside an operator's or a node's own. These are typical times, not limits.

const SHARE_OF_TURN: Partial<Record<NodePhase, number>> = {
  draining: 0.3,
  applying: 0.25,
  rebooting: 0.35,
  finishing: 0.1,
};

const wholeMinutes = (minutes: number): number => Math.max(1, Math.round(minutes));

/** The usual time of its run level. Undefined where the update does not wait for it, and in an installation. */
export function usualOperatorMinutes(status: OperatorStatus, update: Update): number | undefined {
  const { name, level, notAwaited } = status;
  if (notAwaited || update.kind === 'install') return undefined;
  return wholeMinutes(name === MACHINE_CONFIG ? machineConfigMinutes(update) : levelMinutes(level, update));
}

/** For the phase that the node is in, at its pool's pace. Undefined unless the node is in flight. */
export function usualPhaseMinutes(node: NodeStatus, update: Update): number | undefined {
  const share = SHARE_OF_TURN[node.phase];
  const pool = poolFor(node, update);
  return (
    share && wholeMinutes(share * (pool ? nodePace(pool, update).minutes : usualNodeMinutes(node, update)))
  );
}
