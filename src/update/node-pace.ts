import { ifAfter, minutesBetween } from '../cluster/time';
import { isMoving, isSkipped, type NodeStatus, unavailableCount } from './nodes';
import type { PoolStatus } from './pools';
import { median } from './typical-duration';

export interface NodePace {
  /** For one node, from its cordon until the next can start. */
  minutes: number;
  /** How many finished nodes that rests on. */
  samples: number;
}

/** A node starts when the one `maxUnavailable` places ahead of it ends, and it ends when it is Ready again. */
function observedMinutes({ nodes, startedAt, maxUnavailable }: PoolStatus): number[] {
  const ends = nodes
    .flatMap(({ reached, config }) =>
      reached && config.ready ? (ifAfter(config.readyChangedAt, startedAt) ?? []) : [],
    )
    .sort((a, b) => a - b);
  return ends
    .map((end, index) => minutesBetween(ends[index - maxUnavailable] ?? startedAt ?? end, end))
    .filter((minutes) => minutes >= 1);
}

/** The pool's own nodes outweigh `usual` as soon as a few have finished. */
export function nodePace(pool: PoolStatus, usual: number): NodePace {
  const observed = observedMinutes(pool);
  const samples = observed.length;
  // A single sample may be a node that was stuck.
  const typical = Math.min(median(observed) ?? usual, samples < 3 ? 4 * usual : Infinity);
  return { minutes: (usual / 2 + samples * typical) / (samples + 0.5), samples };
}

const SHARE_LEFT_BY_PHASE = new Map([
  ['draining', 0.85],
  ['applying', 0.55],
  ['rebooting', 0.3],
  ['finishing', 0.1],
]);

const shareLeft = ({ phase }: NodeStatus): number => SHARE_LEFT_BY_PHASE.get(phase) ?? 1;

const usedBy = (nodes: NodeStatus[]): number => nodes.reduce((sum, node) => sum + unavailableCount(node), 0);

/** Nodes that are out for other reasons take up room that the pool could use. */
export function nodesAtOnce(pool: PoolStatus, maxUnavailable = pool.maxUnavailable): number {
  return Math.max(1, maxUnavailable - usedBy(pool.nodes.filter((node) => !isMoving(node))));
}

/** The pool has nodes left and can start none of them until someone acts. A node that is only unready may return. */
export function isHalted({ nodes, targeted, maxUnavailable, invalidMaxUnavailable }: PoolStatus): boolean {
  if (invalidMaxUnavailable !== undefined) return nodes.some(({ phase }) => phase === 'waiting');
  if (!targeted || nodes.some(isMoving)) return false;
  const held = nodes.filter(({ config }) => config.cordoned || config.failed);
  const left = nodes.filter(({ reached }) => !reached);
  return left.length > 0 && (usedBy(held) >= maxUnavailable || left.every((node) => held.includes(node)));
}

/** How many times a node's duration the pool still needs. */
export function roundsLeft(pool: PoolStatus, atOnce: number): number {
  const moving = pool.targeted ? pool.nodes.filter(isMoving) : [];
  const notStarted = pool.total - pool.done - moving.filter(({ reached }) => !reached).length;
  const waiting = pool.paused && !pool.controlPlane ? 0 : notStarted - pool.nodes.filter(isSkipped).length;
  // Each slot frees up when its node ends; the last node to start takes the slot that this picks.
  const slots = [
    ...Array<number>(Math.max(0, Math.min(atOnce, pool.total) - moving.length)).fill(0),
    ...moving.map(shareLeft),
  ].sort((a, b) => a - b);
  const last =
    waiting > 0 ? (slots[(waiting - 1) % slots.length] ?? 0) + Math.ceil(waiting / slots.length) : 0;
  return Math.max(last, slots.at(-1) ?? 0);
}
