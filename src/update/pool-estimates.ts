import { clamp } from '../shared/numbers';
import { minutesBetween } from '../shared/time';
import { priorPace } from './cluster-pace';
import { isHalted, type NodePace, nodePace, nodesAtOnce, roundsLeft, roundsUntilTurn } from './node-pace';
import { OS_BUILD_MINUTES, wrapUpMinutes } from './plan';
import { isWaitingForResume, type PoolStatus, queuedNodes } from './pools';
import { operatorWork } from './progress';
import type { Update } from './update';

export interface PoolEstimate {
  /** From now until the pool is done. */
  minutes: number;
  /** From now until it can work on nodes, after the operators and any OS image build. */
  startMinutes: number;
  pace: NodePace;
  /** What a higher `maxUnavailable` would save, where that is worth doing. */
  speedUp: { maxUnavailable: number; savedMinutes: number } | undefined;
}

/** This update's own pace counts as much as history does once this many usual minutes of it are done. */
const HISTORY_WEIGHT_MINUTES = 30;
const WORTH_SAVING_MINUTES = 15;

/** Until the pools get their target. */
export function operatorMinutesLeft(update: Update, prior: number, now: number): number {
  if (update.kind === 'multi-arch' && update.stage === 'release') return wrapUpMinutes(update);
  const { total, left } = operatorWork(update);
  const done = total - left;
  if (update.startedAt === undefined || done <= 0) return left * prior;
  // Bounded, so that time lost to a stall that has since cleared is not taken for slowness.
  const observed = clamp(minutesBetween(update.startedAt, now) / done, prior / 2, prior * 2);
  const trust = done ** 2 / (done ** 2 + HISTORY_WEIGHT_MINUTES ** 2);
  return left * (prior + trust * (observed - prior));
}

function buildMinutesLeft({ layered, targeted, build }: PoolStatus, now: number): number {
  if (!layered || build?.state === 'built' || (targeted && !build)) return 0;
  const spent = build?.state === 'building' ? minutesBetween(build.since ?? now, now) : 0;
  return Math.max(1, OS_BUILD_MINUTES - spent);
}

/** `floor` is how long the pool may take before the update has to wait for it. */
function speedUpFor(pool: PoolStatus, perNode: number, floor: number): PoolEstimate['speedUp'] {
  // At most a third of a pool at once leaves room for the workloads of the nodes that are out.
  const maxUnavailable = Math.min(2 * pool.maxUnavailable, Math.floor(pool.total / 3));
  if (pool.controlPlane || pool.nodePool || maxUnavailable <= pool.maxUnavailable) return undefined;
  const minutesAt = (limit: number): number =>
    Math.max(floor, roundsLeft(pool, nodesAtOnce(pool, limit)) * perNode);
  const savedMinutes = Math.round(minutesAt(pool.maxUnavailable) - minutesAt(maxUnavailable));
  return savedMinutes >= WORTH_SAVING_MINUTES ? { maxUnavailable, savedMinutes } : undefined;
}

/** The pools that have work left and are not waiting to be resumed. */
export const activePools = ({ kind, pools }: Update): PoolStatus[] =>
  kind === 'install' ? [] : pools.filter((pool) => pool.unfinished && !isWaitingForResume(pool));

/** For each pool that can move. Pools do not wait for each other, so one that is stuck leaves the others' figures true. */
export function poolEstimates(update: Update, now: number): Map<string, PoolEstimate> {
  const prior = priorPace(update);
  const operatorMinutes = operatorMinutesLeft(update, prior, now);
  const rolling = activePools(update)
    .filter((pool) => !isHalted(pool) && !pool.countsDisagree && pool.build?.state !== 'failed')
    .map((pool) => {
      const pace = nodePace(pool, update);
      const startMinutes = pool.nodePool ? 0 : operatorMinutes + buildMinutesLeft(pool, now);
      return {
        pool,
        pace,
        startMinutes,
        minutes: startMinutes + roundsLeft(pool, nodesAtOnce(pool)) * pace.minutes,
      };
    });
  return new Map(
    rolling.map(({ pool, ...estimate }) => {
      const othersEnd = Math.max(0, ...rolling.map((other) => (other.pool === pool ? 0 : other.minutes)));
      const speedUp = speedUpFor(pool, estimate.pace.minutes, othersEnd - estimate.startMinutes);
      return [pool.name, { ...estimate, speedUp }];
    }),
  );
}

/** Roughly when each waiting node starts, by name. A node that will not be picked as things stand has no entry. */
export function minutesUntilTurn(update: Update, now: number): Map<string, number> {
  const estimates = poolEstimates(update, now);
  return new Map(
    update.pools.flatMap((pool) => {
      const estimate = estimates.get(pool.name);
      if (!estimate) return [];
      const rounds = roundsUntilTurn(pool, nodesAtOnce(pool));
      return queuedNodes(pool).map(
        ({ name }, place) => [name, estimate.startMinutes + rounds(place) * estimate.pace.minutes] as const,
      );
    }),
  );
}
