// Adds one look at the cluster to what has been seen. `gap` is the time since the look before.
import { changedTo } from '../cluster/conditions';
import { earliest, ifAfter, latest, minutesBetween, type Time } from '../shared/time';
import { lastMoveOf } from './last-move';
import { nodeSoftware, poolSoftware } from './node-software';
import { MAX_NODE_MINUTES } from './nodes';
import { finishedAt } from './operator-waits';
import { type Bounds, isClose, isOfRelease, keyOf, type Seen, seenOf } from './seen';
import { isInFlight, nodeNamed, type PoolStatus, type Update } from './update';

type Pauses = Seen['pools'][string]['pauses'];

/** The cluster's own time for a change, if that is since the look before. */
const dated = (time: Time, gap: Bounds): Bounds => (time && time >= gap[0] ? [time, time] : gap);

/** One rollout may have ended, and another begun, while nobody looked. */
const isAnother = (startedAt: Time, [from, to]: Bounds): boolean =>
  minutesBetween(from, startedAt ?? to) > MAX_NODE_MINUTES;

function runningAfter({ running }: Seen, update: Update, gap: Bounds): Seen['running'] {
  const { stage, startedAt = gap[1], nodes } = update;
  if (stage === 'none' || stage === 'release') return undefined;
  // What follows an update at once has a start of its own.
  const isNew = running?.startedAt === update.release.startedAt && startedAt !== running?.startedAt;
  const last = isNew || isAnother(startedAt, gap) ? undefined : running;
  const rebooted = nodes.filter(
    (node) => node.phase === 'rebooting' || (isInFlight(node) && last?.rebooted.includes(node.name)),
  );
  return {
    startedAt: Math.min(startedAt, last?.startedAt ?? Infinity),
    isStartSeen: last?.isStartSeen ?? (!running && isClose(gap)),
    lastMove: lastMoveOf(update, gap[1], last?.lastMove),
    rebooted: rebooted.map(({ name }) => name),
  };
}

function operatorsAfter({ operators }: Seen, update: Update, gap: Bounds): Seen['operators'] {
  // Once nodes reboot, Operators flip Progressing again.
  const start = update.stage === 'operators' ? update.startedAt : undefined;
  const done = update.operators.filter(({ atTarget }) => atTarget);
  const ends = done.map((status) => [status.name, dated(finishedAt(status, start), gap)] as const);
  return { ...Object.fromEntries(ends), ...operators };
}

/** Updating turns False when a pool with work left is paused, and True when it is resumed. */
function pausesAfter(pauses: Pauses, pool: PoolStatus | undefined, update: Update, gap: Bounds): Pauses {
  const last = pauses.at(-1);
  const stoppedAt = pool?.paused ? changedTo(pool.pool, 'Updating', 'False') : undefined;
  const startedAt = ifAfter(latest([stoppedAt, pool?.renderedAt]), update.startedAt);
  if (!last || last.isOver) return stoppedAt ? [...pauses, { startedAt, isOver: false }] : pauses;
  if (stoppedAt && startedAt === last.startedAt) return pauses;
  const endedAt = pool && isClose(gap) ? dated(changedTo(pool.pool, 'Updating', 'True'), gap)[1] : undefined;
  return [...pauses.slice(0, -1), { ...last, endedAt, isOver: true }];
}

function poolsAfter(seen: Seen, rolling: PoolStatus[], update: Update, gap: Bounds): Seen['pools'] {
  const pools = { ...seen.pools };
  for (const [name, last] of Object.entries(pools)) {
    const pool = update.pools.find((one) => one.name === name);
    if (last.ended ?? rolling.some((one) => one === pool)) continue;
    const ended = isClose(gap) ? dated(changedTo(pool?.pool, 'Updated', 'True'), gap) : gap;
    pools[name] = { ...last, ended, pauses: pausesAfter(last.pauses, undefined, update, gap) };
  }
  for (const pool of rolling) {
    const { name, nodePool, startedAt, renderedAt, moving, total } = pool;
    const last = nodePool && (pools[name]?.ended ?? isAnother(startedAt, gap)) ? undefined : pools[name];
    pools[name] = {
      before: last?.before ?? poolSoftware(pool).before,
      began: last?.began ?? dated(renderedAt, [gap[0], earliest([startedAt, gap[1]]) ?? 0]),
      // A replacement has one node too many until the old one is cordoned.
      total: moving.length > 0 ? total : (last?.total ?? total),
      pauses: pausesAfter(last?.pauses ?? [], pool, update, gap),
    };
  }
  return pools;
}

function nodesAfter(seen: Seen, rolling: PoolStatus[], update: Update, gap: Bounds): Seen['nodes'] {
  const nodes = { ...seen.nodes };
  const seconds = (from: number, to: number): number => Math.round(60 * minutesBetween(from, to));
  for (const [name, { before, began }] of Object.entries(nodes)) {
    const node = began && nodeNamed(name, update);
    if (node && !isInFlight(node))
      nodes[name] = { before, seconds: [seconds(began[1], gap[0]), seconds(began[0], gap[1])] };
  }
  for (const pool of rolling.filter(({ nodePool }) => nodePool !== 'Replace'))
    for (const node of pool.moving.filter(({ name, reached }) => !reached && !nodes[name]?.began)) {
      const { before } = nodeSoftware(node, pool);
      nodes[node.name] = {
        before: before?.osImage === seen.pools[pool.name]?.before?.osImage ? undefined : before,
        began: dated(ifAfter(node.config.cordonedAt, pool.startedAt), gap),
      };
    }
  return nodes;
}

/** A look counts only once the clock has moved on, since objects may change while it stands still. */
export function seenAfter(last: Seen | undefined, update: Update, now: number): Seen {
  const nothing: Seen = { format: 1, of: keyOf(update), at: 0, operators: {}, pools: {}, nodes: {} };
  const seen = seenOf(last, update, now) ?? nothing;
  if (now <= seen.at) return seen;
  const gap: Bounds = [seen.at, now];
  const rolling = isOfRelease(update) ? update.pools.filter((pool) => pool.unfinished && pool.targeted) : [];
  const pools = poolsAfter(seen, rolling, update, gap);
  return {
    ...seen,
    at: now,
    running: runningAfter(seen, update, gap),
    operators: operatorsAfter(seen, update, gap),
    pools,
    nodes: nodesAfter({ ...seen, pools }, rolling, update, gap),
  };
}
