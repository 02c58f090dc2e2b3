import { memoize } from '../shared/memoize';
import { median, sum } from '../shared/numbers';
import { minutesBetween } from '../shared/time';
import { expectedNodeMinutes, priorPace } from './cluster-pace';
import { isMoving, isSkipped, type NodeStatus, unavailableCount } from './nodes';
import type { PoolStatus } from './pools';
import { firstTurnAt, rebootTimesSince } from './reboots';
import type { Update } from './update';

export interface NodePace {
  /** For one node, from its cordon until the next can start. */
  minutes: number;
  /** How many finished nodes that rests on. */
  samples: number;
}

/** A node starts when the one `maxUnavailable` places ahead of it ends, and it ends when it is Ready again. */
function observedMinutes(pool: PoolStatus): number[] {
  if (pool.startedAt === undefined) return [];
  const start = firstTurnAt(pool, pool.startedAt);
  const ends = rebootTimesSince(
    pool.nodes.filter(({ reached }) => reached),
    start,
  );
  return ends
    .map((end, index) => minutesBetween(ends[index - pool.maxUnavailable] ?? start, end))
    .filter((minutes) => minutes >= 1);
}

/** With this many samples, what was expected beforehand would weigh 1%, and is not worth a pass over every node. */
const MANY_SAMPLES = 50;

/** The pool's own nodes outweigh what was expected as soon as a few have finished. */
function readNodePace(pool: PoolStatus, update: Update): NodePace {
  const observed = observedMinutes(pool);
  const [samples, middle] = [observed.length, median(observed)];
  if (middle !== undefined && samples >= MANY_SAMPLES) return { minutes: middle, samples };
  const usual = expectedNodeMinutes(pool, update, priorPace(update));
  // A single sample may be a node that was stuck.
  const typical = Math.min(middle ?? usual, samples < 3 ? 4 * usual : Infinity);
  return { minutes: (usual / 2 + samples * typical) / (samples + 0.5), samples };
}

export const nodePace = memoize(readNodePace);

const SHARE_LEFT_BY_PHASE = new Map([
  ['draining', 0.85],
  ['applying', 0.55],
  ['rebooting', 0.3],
  ['finishing', 0.1],
]);

const shareLeft = ({ phase }: NodeStatus): number => SHARE_LEFT_BY_PHASE.get(phase) ?? 1;

const usedBy = (nodes: NodeStatus[]): number => sum(nodes.map(unavailableCount));

/** Nodes that are out for other reasons take up room that the pool could use. */
export function nodesAtOnce(pool: PoolStatus, maxUnavailable = pool.maxUnavailable): number {
  if (pool.nodePool) return maxUnavailable;
  return Math.max(1, maxUnavailable - usedBy(pool.unavailable.filter((node) => !isMoving(node))));
}

/** The pool has nodes left and can start none of them until someone acts. A node that is only unready may return. */
export function isHalted(pool: PoolStatus): boolean {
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
export function roundsUntilTurn(pool: PoolStatus, atOnce: number): (place: number) => number {
  const moving = movingNodes(pool);
  // Each slot frees up when its node ends.
  const slots = [
    ...Array<number>(Math.max(0, Math.min(atOnce, pool.total) - moving.length)).fill(0),
    ...moving.map(shareLeft),
  ].sort((a, b) => a - b);
  return (place) => (slots[place % slots.length] ?? 0) + Math.floor(place / slots.length);
}

/** How many times a node's duration the pool still needs. */
export function roundsLeft(pool: PoolStatus, atOnce: number): number {
  const moving = movingNodes(pool);
  const notStarted = pool.total - pool.done - moving.filter(({ reached }) => !reached).length;
  const skipped = pool.nodePool ? 0 : pool.unavailable.filter(isSkipped).length;
  const queued = pool.paused && !pool.controlPlane ? 0 : notStarted - skipped;
  return Math.max(queued > 0 ? roundsUntilTurn(pool, atOnce)(queued - 1) + 1 : 0, ...moving.map(shareLeft));
}
