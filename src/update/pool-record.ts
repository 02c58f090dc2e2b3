// A pool's Updated condition and its nodes' Ready conditions change again at every later reboot, cordon,
// scale-up or config rollout. They date an update only while they still form one unbroken run.
import { changedTo } from '../cluster/conditions';
import { ifAfter, isAfter, MINUTE, minutesBetween, type Time } from '../shared/time';
import type { Period } from './history';
import type { NodeStatus } from './nodes';
import { firstTurnAt, MAX_NODE_MINUTES, rebootTimesSince } from './pace';
import { roundCount } from './plan';
import { inUpdateOrder, type PoolStatus } from './pools';

export interface Duration {
  name: string;
  minutes: number;
}

export interface PoolRecord {
  startedAt: Time;
  endedAt: Time;
  nodes?: Duration[];
}

/** From a node's return until its pool reports it. */
const REPORT_MINUTES = 10;

export const ifWithin = (time: Time, { startedAt, endedAt }: Period): Time =>
  isAfter(endedAt, time) ? ifAfter(time, startedAt) : undefined;

/** Each node came back within one turn of the one before it, or as the pool recovered from a failure. */
function isOneRun({ pool }: PoolStatus, reboots: number[], start: number): boolean {
  const recoveredAt = changedTo(pool, 'NodeDegraded', 'False') ?? 0;
  return reboots.every(
    (at, index) =>
      minutesBetween(reboots[index - 1] ?? start, at) <= MAX_NODE_MINUTES ||
      Math.abs(at - recoveredAt) <= REPORT_MINUTES * MINUTE,
  );
}

/** A node starts when the one `maxUnavailable` places ahead of it ends. */
function nodeDurations({ maxUnavailable }: PoolStatus, members: NodeStatus[], start: Time): Duration[] {
  const byReturn = [...members].sort(
    (a, b) => (a.config.readyChangedAt ?? 0) - (b.config.readyChangedAt ?? 0),
  );
  return (maxUnavailable === 1 ? byReturn : inUpdateOrder(byReturn)).flatMap(({ name, config }, place) => {
    const from = place < maxUnavailable ? start : byReturn[place - maxUnavailable]?.config.readyChangedAt;
    const to = ifAfter(config.readyChangedAt, from);
    return from && to ? [{ name, minutes: minutesBetween(from, to) }] : [];
  });
}

export function poolRecord(pool: PoolStatus, period: Period): PoolRecord {
  // The release's config is rendered before the control plane is done; one from after that is a later change.
  const startedAt = ifWithin(pool.renderedAt, period);
  const laterChangeAt = startedAt === undefined ? ifAfter(pool.renderedAt, period.endedAt) : undefined;
  const updatedAt = ifAfter(changedTo(pool.pool, 'Updated', 'True'), period.startedAt);
  const members = pool.nodes.filter(
    ({ config }) => (config.createdAt ?? 0) < (startedAt ?? period.startedAt),
  );
  const reboots = rebootTimesSince(members, startedAt ?? period.startedAt);
  const last = reboots.at(-1);
  const start = startedAt && firstTurnAt(pool, startedAt);
  // If the config has no date, the reboots count for this update only if the first one falls within it.
  const runStart = start ?? ifWithin(reboots[0], period);
  const isRun =
    runStart !== undefined &&
    isOneRun(pool, reboots, runStart) &&
    !isAfter(last, laterChangeAt) &&
    (startedAt ?? laterChangeAt ?? updatedAt) !== undefined &&
    members.every(({ config }) => config.ready);
  if (!isRun) return { startedAt, endedAt: ifWithin(updatedAt, period) };

  const allRebooted = reboots.length > 0 && reboots.length === members.length;
  // A quick reboot, or a node that has since been removed, leaves no trace of its own.
  const allowed = allRebooted ? REPORT_MINUTES : REPORT_MINUTES * roundCount(pool);
  const followsRun = updatedAt !== undefined && minutesBetween(last ?? runStart, updatedAt) <= allowed;
  const endedAt = followsRun ? updatedAt : ifWithin(updatedAt, period);
  if (!allRebooted || !isAfter(endedAt ?? last, last)) return { startedAt, endedAt };
  return { startedAt, endedAt: endedAt ?? last, nodes: nodeDurations(pool, members, start) };
}
