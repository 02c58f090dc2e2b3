import { clamp, sum } from '../shared/numbers';
import { minutesBetween } from '../shared/time';
import { isSkipped, unavailableCount } from './nodes';
import { type NodePace, nodePace, priorPace } from './pace';
import { isWaitingForResume, queuedNodes } from './pools';
import { operatorWork, OS_BUILD_MINUTES, wrapUpMinutes } from './progress';
import { isMoving, type NodePhase, type NodeStatus, type PoolStatus, type Update } from './update';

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

const SHARE_LEFT: Partial<Record<NodePhase, number>> = {
  draining: 0.85,
  applying: 0.55,
  rebooting: 0.3,
  finishing: 0.1,
};

const shareLeft = ({ phase }: NodeStatus): number => SHARE_LEFT[phase] ?? 1;

const usedBy = (nodes: NodeStatus[]): number => sum(nodes.map(unavailableCount));

/** Nodes that are out for other reasons take up room that the pool could use. */
function nodesAtOnce(pool: PoolStatus, maxUnavailable = pool.maxUnavailable): number {
  if (pool.nodePool) return maxUnavailable;
  return Math.max(1, maxUnavailable - usedBy(pool.unavailable.filter((node) => !isMoving(node))));
}

/** The pool has nodes left and can start none of them until someone acts. A node that is only unready may return. */
function isHalted(pool: PoolStatus): boolean {
  const { nodes, targeted, maxUnavailable, invalidMaxUnavailable, nodePool } = pool;
  if (nodePool) return nodes.some(({ phase }) => phase === 'failed');
  if (invalidMaxUnavailable !== undefined) return nodes.some(({ phase }) => phase === 'waiting');
  if (!targeted || pool.moving.length > 0) return false;
  const isHeld = ({ config }: NodeStatus): boolean => config.cordoned || config.failed;
  const left = nodes.filter(({ reached }) => !reached);
  return left.length > 0 && (usedBy(nodes.filter(isHeld)) >= maxUnavailable || left.every(isHeld));
}

const movingNodes = (pool: PoolStatus): NodeStatus[] => (pool.targeted ? pool.moving : []);

/** For each place in the queue, how many times a node's duration passes before that node starts. */
function roundsUntilTurn(pool: PoolStatus, atOnce: number): (place: number) => number {
  const moving = movingNodes(pool);
  // Each slot frees up when its node ends.
  const slots = [
    ...Array<number>(Math.max(0, Math.min(atOnce, pool.total) - moving.length)).fill(0),
    ...moving.map(shareLeft),
  ].sort((a, b) => a - b);
  return (place) => (slots[place % slots.length] ?? 0) + Math.floor(place / slots.length);
}

/** How many times a node's duration the pool still needs. */
function roundsLeft(pool: PoolStatus, atOnce: number): number {
  const moving = movingNodes(pool);
  const notStarted =
    pool.total + (pool.replaced ?? 0) - pool.done - moving.filter(({ reached }) => !reached).length;
  const skipped = pool.nodePool ? 0 : pool.unavailable.filter(isSkipped).length;
  const queued = pool.paused && !pool.controlPlane ? 0 : notStarted - skipped;
  return Math.max(queued > 0 ? roundsUntilTurn(pool, atOnce)(queued - 1) + 1 : 0, ...moving.map(shareLeft));
}

/** Until the pools get their target. */
export function operatorMinutesLeft(update: Update, now: number): number {
  if (update.kind === 'multi-arch' && update.stage === 'release') return wrapUpMinutes(update);
  const { total, left } = operatorWork(update);
  const done = total - left;
  const prior = priorPace(update);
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

/** At most a third of a pool at once leaves room for the workloads of the nodes that are out. */
export const mostAtOnce = ({ total }: PoolStatus): number => Math.floor(total / 3);

/** `floor` is how long the pool may take before the update has to wait for it. */
function speedUpFor(pool: PoolStatus, perNode: number, floor: number): PoolEstimate['speedUp'] {
  const maxUnavailable = Math.min(2 * pool.maxUnavailable, mostAtOnce(pool));
  if (pool.controlPlane || pool.nodePool || maxUnavailable <= pool.maxUnavailable) return undefined;
  const minutesAt = (limit: number): number =>
    Math.max(floor, roundsLeft(pool, nodesAtOnce(pool, limit)) * perNode);
  const savedMinutes = Math.round(minutesAt(pool.maxUnavailable) - minutesAt(maxUnavailable));
  return savedMinutes >= WORTH_SAVING_MINUTES ? { maxUnavailable, savedMinutes } : undefined;
}

/** The pools that have work left and are not waiting to be resumed. */
export const activePools = ({ kind, pools }: Update): PoolStatus[] =>
  kind === 'install' ? [] : pools.filter((pool) => pool.unfinished && !isWaitingForResume(pool));

/** For each pool that can move. Pools do not wait for each other, so a stuck pool does not affect the others. */
export function poolEstimates(update: Update, now: number): Map<string, PoolEstimate> {
  const operatorMinutes = operatorMinutesLeft(update, now);
  const rolling = activePools(update)
    .filter((pool) => !isHalted(pool) && !pool.countsDisagree && pool.build?.state !== 'failed')
    .map((pool) => {
      const pace = nodePace(pool, update);
      const startMinutes = pool.nodePool ? 0 : operatorMinutes + buildMinutesLeft(pool, now);
      const minutes = startMinutes + roundsLeft(pool, nodesAtOnce(pool)) * pace.minutes;
      return { pool, pace, startMinutes, minutes };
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
  const turns = new Map<string, number>();
  for (const pool of update.pools) {
    const estimate = estimates.get(pool.name);
    if (!estimate) continue;
    const rounds = roundsUntilTurn(pool, nodesAtOnce(pool));
    for (const [place, { name }] of queuedNodes(pool).entries())
      turns.set(name, estimate.startMinutes + rounds(place) * estimate.pace.minutes);
  }
  return turns;
}
