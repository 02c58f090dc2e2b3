import { minutesBetween } from '../cluster/time';
import { comparableDurations, pastUpdates } from './history';
import { isHalted, nodePace, nodesAtOnce, roundsLeft } from './node-pace';
import { controlPlaneMinutes, poolMinutes, usualNodeMinutes, WRAP_UP_MINUTES } from './plan';
import { isWaitingForResume, type PoolStatus } from './pools';
import { operatorWork } from './progress';
import { typicalDuration } from './typical-duration';
import type { Update } from './update';

export interface MinuteRange {
  minMinutes: number;
  likelyMinutes: number;
  maxMinutes: number;
}

export interface PoolEstimate {
  /** From now until the pool is done. */
  minutes: number;
  /** What a higher `maxUnavailable` would save, where that is worth doing. */
  speedUp: { maxUnavailable: number; savedMinutes: number } | undefined;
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

/** This update's own pace counts as much as history does once this many usual minutes of it are done. */
const HISTORY_WEIGHT_MINUTES = 30;
const WORTH_SAVING_MINUTES = 15;

const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

function rangeAround(minutes: number, { below, above } = WIDE): MinuteRange {
  const likelyMinutes = Math.max(1, Math.round(minutes));
  return {
    minMinutes: Math.ceil(likelyMinutes * below),
    likelyMinutes,
    maxMinutes: Math.max(2, Math.floor(likelyMinutes * above)),
  };
}

/** How many times the usual minutes this cluster's updates have taken. */
function historicalPace(update: Update): number {
  const usual = controlPlaneMinutes(update);
  return typicalDuration(comparableDurations(pastUpdates(update.version)), usual) / usual;
}

// A migration or a rollout is nearly all node work, of which the history of whole updates says little.
const priorPace = (update: Update): number => (update.kind === 'update' ? historicalPace(update) : 1);

function operatorMinutesLeft(update: Update, prior: number, now: number): number {
  if (update.kind === 'multi-arch' && update.stage === 'release') return WRAP_UP_MINUTES;
  const { total, left } = operatorWork(update);
  const done = total - left;
  if (update.startedAt === undefined || done <= 0) return left * prior;
  // Bounded, so that time lost to a stall that has since cleared is not taken for slowness.
  const observed = clamp(minutesBetween(update.startedAt, now) / done, prior / 2, prior * 2);
  const trust = done ** 2 / (done ** 2 + HISTORY_WEIGHT_MINUTES ** 2);
  return left * (prior + trust * (observed - prior));
}

function speedUpFor(pool: PoolStatus, perNode: number, floor: number): PoolEstimate['speedUp'] {
  // At most a third of a pool at once leaves room for the workloads of the nodes that are out.
  const maxUnavailable = Math.min(2 * pool.maxUnavailable, Math.floor(pool.total / 3));
  if (pool.controlPlane || maxUnavailable <= pool.maxUnavailable) return undefined;
  const minutesAt = (limit: number): number =>
    Math.max(floor, roundsLeft(pool, nodesAtOnce(pool, limit)) * perNode);
  const savedMinutes = Math.round(minutesAt(pool.maxUnavailable) - minutesAt(maxUnavailable));
  return savedMinutes >= WORTH_SAVING_MINUTES ? { maxUnavailable, savedMinutes } : undefined;
}

/** Undefined when a pool is halted, since nothing says when it will go on. */
export function estimateOf(update: Update, now: number): Estimate | undefined {
  const prior = priorPace(update);
  const operatorMinutes = operatorMinutesLeft(update, prior, now);
  const active =
    update.kind === 'install'
      ? []
      : update.pools.filter((pool) => pool.unfinished && !isWaitingForResume(pool));
  if (active.some(isHalted)) return undefined;
  const rolling = active.map((pool) => {
    const pace = nodePace(pool, usualNodeMinutes(pool) * (pool.controlPlane ? prior : clamp(prior, 0.25, 2)));
    return { pool, pace, minutes: roundsLeft(pool, nodesAtOnce(pool)) * pace.minutes };
  });

  const controlPlaneNodes = Math.max(
    0,
    ...rolling.filter(({ pool }) => pool.controlPlane).map(({ minutes }) => minutes),
  );
  const wrapUp = update.release.applying || update.stage === 'release' ? WRAP_UP_MINUTES * prior : 0;
  const controlPlane = operatorMinutes + controlPlaneNodes + (update.topology === 'hosted' ? 0 : wrapUp);
  const [longest] = [...rolling].sort((a, b) => b.minutes - a.minutes);
  const minutes = Math.max(controlPlane, operatorMinutes + (longest?.minutes ?? 0));
  return {
    ...rangeAround(minutes, (longest?.pace.samples ?? 0) >= 3 ? NARROW : WIDE),
    operatorMinutes,
    controlPlaneMinutes: controlPlane > 0 ? controlPlane : undefined,
    pools: new Map(
      rolling.map(({ pool, pace, minutes: own }) => [
        pool.name,
        { minutes: operatorMinutes + own, speedUp: speedUpFor(pool, pace.minutes, controlPlaneNodes) },
      ]),
    ),
  };
}

/** How long an update started now would take, with the pools that are not paused. */
export function nextUpdateEstimate(update: Update): MinuteRange {
  const pace = historicalPace(update);
  const longest = (pools: PoolStatus[]): number => Math.max(0, ...pools.map(poolMinutes));
  const controlPlaneNodes = longest(update.pools.filter((pool) => pool.controlPlane)) * pace;
  const workers =
    longest(update.pools.filter((pool) => !pool.controlPlane && !pool.paused)) * clamp(pace, 0.25, 2);
  return rangeAround(controlPlaneMinutes(update) * pace + Math.max(0, workers - controlPlaneNodes));
}
