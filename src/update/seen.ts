// What has been seen of an update and its objects do not keep. It is a stored format: add only optional fields.
import * as v from 'valibot';
import { earliest, minutesBetween } from '../shared/time';
import { MOVES } from './last-move';
import type { NodeStatus, PoolStatus, Update } from './update';

/** The least and the most that a time can be, since a change happens somewhere between two looks. */
export type Bounds = [least: number, most: number];

const number = v.optional(v.number());
const bounds = v.optional(v.tuple([v.number(), v.number()]));
const before = v.optional(v.record(v.string(), v.optional(v.string())));
const pauses = v.array(v.object({ startedAt: number, endedAt: number, isOver: v.boolean() }));
const lastMove = v.optional(v.object({ what: v.picklist(MOVES), name: v.string(), at: v.number() }));

export const Seen = v.object({
  format: v.literal(1),
  /** The cluster's id, and when it accepted the release. */
  of: v.string(),
  /** The last look. */
  at: v.number(),
  /** Only while something rolls out. `rebooted` are the nodes in flight that have begun their reboot. */
  running: v.optional(
    v.object({ startedAt: v.number(), isStartSeen: v.boolean(), lastMove, rebooted: v.array(v.string()) }),
  ),
  /** When each finished. */
  operators: v.record(v.string(), bounds),
  pools: v.record(v.string(), v.object({ before, began: bounds, ended: bounds, total: number, pauses })),
  /** `began` gives way to `seconds` once it is done. `before` is kept only where it is not the pool's. */
  nodes: v.record(v.string(), v.object({ before, began: bounds, seconds: bounds })),
});

export type Seen = v.InferOutput<typeof Seen>;

/** Two looks within three minutes have missed no step. */
export const isClose = ([from, to]: Bounds): boolean => minutesBetween(from, to) <= 3;

export const keyOf = ({ version, release }: Update): string =>
  [version.spec?.clusterID, release.startedAt].join('/');

/** Undefined for a memory of another cluster or update, or of a time that has yet to come. */
export const seenOf = (seen: Seen | undefined, update: Update, now: number): Seen | undefined =>
  seen?.of === keyOf(update) && isClose([now, seen.at]) ? seen : undefined;

/** A later change of config is no part of the update. A NodePool's rollout may be. */
export const isOfRelease = ({ kind, topology }: Update): boolean =>
  kind !== 'config-rollout' || topology === 'hosted';

/** The update as it is shown: where its objects have stepped back, it stays at what was seen. */
export function withSeen(update: Update, seen: Seen | undefined): Update {
  if (!seen?.running || update.stage === 'none' || update.stage === 'release') return update;
  const { startedAt, rebooted } = seen.running;
  // Back from its reboot, a node's annotations read "applying" again for a moment.
  const node = (one: NodeStatus): NodeStatus =>
    one.phase === 'applying' && rebooted.includes(one.name)
      ? { ...one, phase: 'finishing', config: { ...one.config, step: 'finishing' } }
      : one;
  function pool(one: PoolStatus): PoolStatus {
    const { began, ended, total = one.total } = seen?.pools[one.name] ?? {};
    if (!one.nodePool || (ended && one.unfinished)) return one;
    return { ...one, startedAt: earliest([one.startedAt, began?.[1]]), total: Math.max(total, one.done) };
  }
  return {
    ...update,
    startedAt: update.kind === 'config-rollout' ? startedAt : update.startedAt,
    nodes: update.nodes.map(node),
    pools: update.pools.map(pool),
  };
}
