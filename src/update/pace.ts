// How fast this cluster updates, from its earlier updates and from the nodes that have finished in this one.
import { memoize } from '../shared/memoize';
import { ascending, clamp, median } from '../shared/numbers';
import { minutesBetween } from '../shared/time';
import { comparableDurations, lastCompletedUpdate, pastUpdates } from './history';
import { MAX_NODE_MINUTES } from './nodes';
import { controlPlaneMinutes, usualNodeMinutes } from './progress';
import type { NodeStatus, PoolStatus, Update } from './update';

const MIN_NODE_MINUTES = 2;
const RECENT_UPDATES = 10;

/** An update that took this many times the usual was stuck for a while, and predicts nothing. */
export const OUTLIER_FACTOR = 2.5;

/** The median of the recent durations (newest first) once outliers are left out, or else `fallback`. */
export function typicalDuration(durations: readonly number[], fallback: number): number {
  const recent = durations.slice(0, RECENT_UPDATES);
  // One or two updates cannot show which of them is the odd one.
  const usual = recent.length < 3 ? fallback : (ascending(recent)[(recent.length - 1) >> 1] ?? fallback);
  return median(recent.filter((minutes) => minutes <= OUTLIER_FACTOR * usual)) ?? fallback;
}

/** How many times the usual minutes this cluster's control plane has taken. */
export function historicalPace(update: Update): number {
  const usual = controlPlaneMinutes(update);
  return typicalDuration(comparableDurations(pastUpdates(update.version)), usual) / usual;
}

// A migration or a rollout is nearly all node work, of which the history of whole updates says little.
export const priorPace = (update: Update): number => (update.kind === 'update' ? historicalPace(update) : 1);

/** Earliest first. A node records no update, but its Ready condition tells when it last came back. */
export const rebootTimesSince = (nodes: readonly NodeStatus[], start: number): number[] =>
  ascending(
    nodes.map(({ config }) => (config.ready ? (config.readyChangedAt ?? 0) : -1)).filter((at) => at >= start),
  );

/** No node of a layered pool starts before its image is built. */
export const firstTurnAt = ({ build }: PoolStatus, start: number): number =>
  Math.max(start, (build?.state === 'built' ? build.since : undefined) ?? 0);

/** A node starts when the one `maxUnavailable` places ahead of it ends, and it ends when it is Ready again. */
const turnMinutes = (ends: number[], { maxUnavailable }: PoolStatus, start: number): number[] =>
  ends.map((end, index) => minutesBetween(ends[index - maxUnavailable] ?? start, end));

/** Until a node reboots again, its Ready condition still tells when its turn ended in the last update. */
function lastNodeMinutes(pool: PoolStatus, update: Update): number | undefined {
  const last = lastCompletedUpdate(update);
  if (!last) return undefined;
  const { startedAt, endedAt } = last;
  const older = pool.nodes.filter(({ config }) => (config.createdAt ?? 0) < startedAt);
  const ends = rebootTimesSince(older, startedAt).filter(
    (at) =>
      at < (update.startedAt ?? Infinity) && minutesBetween(endedAt, at) < pool.total * MAX_NODE_MINUTES,
  );
  const gaps = turnMinutes(ends, pool, startedAt).slice(pool.maxUnavailable);
  const believable = gaps.filter((minutes) => minutes >= MIN_NODE_MINUTES && minutes <= MAX_NODE_MINUTES);
  // Nodes that came back together, or days apart, were not being updated.
  return believable.length > gaps.length / 2 ? median(believable) : undefined;
}

/** For one node of the pool, before any has finished in this update. */
export function expectedNodeMinutes(pool: PoolStatus, update: Update, pace: number): number {
  const usual = usualNodeMinutes(pool, update);
  return pool.controlPlane ? usual * pace : (lastNodeMinutes(pool, update) ?? usual * clamp(pace, 0.5, 2));
}

export interface NodePace {
  /** For one node, from its cordon until the next can start. */
  minutes: number;
  /** How many finished nodes that rests on. */
  samples: number;
}

function observedMinutes(pool: PoolStatus): number[] {
  if (pool.startedAt === undefined) return [];
  const start = firstTurnAt(pool, pool.startedAt);
  const finished = pool.nodes.filter(({ reached }) => reached);
  return turnMinutes(rebootTimesSince(finished, start), pool, start).filter((minutes) => minutes >= 1);
}

/** With this many samples the earlier expectation would weigh only 1%, so it is not computed. */
const MANY_SAMPLES = 50;

/** The pool's own nodes outweigh what was expected as soon as a few have finished. */
export const nodePace = memoize((pool: PoolStatus, update: Update): NodePace => {
  const observed = observedMinutes(pool);
  const samples = observed.length;
  const middle = median(observed);
  if (middle !== undefined && samples >= MANY_SAMPLES) return { minutes: middle, samples };
  const usual = expectedNodeMinutes(pool, update, priorPace(update));
  // A single sample may be a node that was stuck.
  const typical = Math.min(middle ?? usual, samples < 3 ? 4 * usual : Infinity);
  return { minutes: (usual / 2 + samples * typical) / (samples + 0.5), samples };
});
