// What this cluster's earlier updates say about its next one.
import { ascending, clamp, median } from '../shared/numbers';
import { minutesBetween } from '../shared/time';
import { comparableDurations, finishedUpdates, pastUpdates } from './history';
import { controlPlaneMinutes, usualNodeMinutes } from './plan';
import type { PoolStatus } from './pools';
import { MAX_NODE_MINUTES, rebootTimesSince } from './reboots';
import type { Update } from './update';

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

/** Until a node reboots again, its Ready condition still tells when its turn ended in the last update. */
function lastNodeMinutes(pool: PoolStatus, update: Update): number | undefined {
  const last = finishedUpdates(update).find(({ outcome }) => outcome === 'completed');
  if (last?.startedAt === undefined || last.endedAt === undefined) return undefined;
  const { startedAt, endedAt } = last;
  const older = pool.nodes.filter(({ config }) => (config.createdAt ?? 0) < startedAt);
  const ends = rebootTimesSince(older, startedAt).filter(
    (at) =>
      at < (update.startedAt ?? Infinity) && minutesBetween(endedAt, at) < pool.total * MAX_NODE_MINUTES,
  );
  const gaps = ends.slice(pool.maxUnavailable).map((end, index) => minutesBetween(ends[index] ?? end, end));
  const believable = gaps.filter((minutes) => minutes >= MIN_NODE_MINUTES && minutes <= MAX_NODE_MINUTES);
  // Nodes that came back together, or days apart, were not being updated.
  return believable.length > gaps.length / 2 ? median(believable) : undefined;
}

/** For one node of the pool, before any has finished in this update. */
export function expectedNodeMinutes(pool: PoolStatus, update: Update, pace: number): number {
  const usual = usualNodeMinutes(pool, update);
  return pool.controlPlane ? usual * pace : (lastNodeMinutes(pool, update) ?? usual * clamp(pace, 0.5, 2));
}
