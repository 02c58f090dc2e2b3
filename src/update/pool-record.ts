// A pool's Updated condition and its nodes' Ready conditions change again at every later reboot, cordon,
// scale-up or config rollout. They date an update only while they still form one unbroken run.
import { changedAt, conditionIf } from '../cluster/conditions';
import { ifAfter, minutesBetween, parseTime, type Time } from '../shared/time';
import { roundsOf } from './plan';
import { inUpdateOrder, type PoolStatus } from './pools';
import { firstTurnAt, MAX_NODE_MINUTES, type Reboot, rebootsSince } from './reboots';

export interface Duration {
  name: string;
  minutes: number;
}

export interface PoolRecord {
  name: string;
  startedAt: Time;
  finishedAt: Time;
  nodes: Duration[];
}

/** From the acceptance of a release until its control plane was done. */
export interface Period {
  from: number;
  to: number;
}

/** From a node's return until its pool reports it. */
const REPORT_MINUTES = 10;

export const ifWithin = (time: Time, { from, to }: Period): Time =>
  time !== undefined && time <= to ? ifAfter(time, from) : undefined;

/** Each node came back within one turn of the one before it, or as the pool recovered from a failure. */
function isOneRun({ pool }: PoolStatus, reboots: Reboot[], start: number): boolean {
  const recoveredAt = changedAt(conditionIf(pool, 'NodeDegraded', 'False')) ?? 0;
  return reboots.every(
    ({ at }, index) =>
      minutesBetween(reboots[index - 1]?.at ?? start, at) <= MAX_NODE_MINUTES ||
      minutesBetween(Math.min(at, recoveredAt), Math.max(at, recoveredAt)) <= REPORT_MINUTES,
  );
}

/** A node starts when the one `maxUnavailable` places ahead of it ends. */
function nodeDurations(pool: PoolStatus, reboots: Reboot[], start: Time): Duration[] {
  const nodes = reboots.map(({ node }) => node);
  return (pool.maxUnavailable === 1 ? nodes : inUpdateOrder(nodes)).flatMap(({ name, config }, place) => {
    const from = place < pool.maxUnavailable ? start : reboots[place - pool.maxUnavailable]?.at;
    const to = ifAfter(config.readyChangedAt, from);
    return from && to ? [{ name, minutes: minutesBetween(from, to) }] : [];
  });
}

export function poolRecord(pool: PoolStatus, period: Period): PoolRecord {
  // The release's config is rendered before the control plane is done; one from after that is a later change.
  const startedAt = ifWithin(pool.renderedAt, period);
  const laterChangeAt = startedAt === undefined ? ifAfter(pool.renderedAt, period.to) : undefined;
  const wholeAt = ifAfter(changedAt(conditionIf(pool.pool, 'Updated', 'True')), period.from);
  const members = pool.nodes.filter(
    ({ node }) => (parseTime(node.metadata.creationTimestamp) ?? 0) < (startedAt ?? period.from),
  );
  const reboots = rebootsSince({ ...pool, nodes: members }, startedAt ?? period.from);
  const [first, last] = [reboots[0]?.at, reboots.at(-1)?.at];
  const start = startedAt && firstTurnAt(pool, startedAt);
  // With no date for the config, only a first node that was back before the control plane ties the run to this update.
  const runStart = start ?? ifWithin(first, period);
  const isRun =
    runStart !== undefined &&
    isOneRun(pool, reboots, runStart) &&
    ifAfter(last, laterChangeAt) === undefined &&
    (startedAt !== undefined || laterChangeAt !== undefined || wholeAt !== undefined) &&
    members.every(({ config }) => config.ready);

  const record = { name: pool.name, startedAt, nodes: [], finishedAt: ifWithin(wholeAt, period) };
  if (!isRun) return record;
  const allRebooted = reboots.length > 0 && reboots.length === members.length;
  // A quick reboot, or a node that has since been removed, leaves no trace of its own.
  const allowed = allRebooted ? REPORT_MINUTES : REPORT_MINUTES * roundsOf(pool);
  const isWholeFromRun = wholeAt !== undefined && minutesBetween(last ?? runStart, wholeAt) <= allowed;
  const finishedAt = record.finishedAt ?? (isWholeFromRun ? wholeAt : undefined);
  if (!allRebooted || ifAfter(finishedAt ?? last, last) === undefined) return { ...record, finishedAt };
  return { ...record, finishedAt: finishedAt ?? last, nodes: nodeDurations(pool, reboots, start) };
}
