import { changedTo } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { groupBy } from '../shared/ordering';
import { earliest, ifAfter, isAfter, latest, MINUTE, minutesBetween, type Time } from '../shared/time';
import { lastCompletedUpdate, type PastUpdate, type Period } from './history';
import { poolSoftware } from './node-software';
import { MAX_NODE_MINUTES } from './nodes';
import { firstTurnAt, rebootTimesSince } from './pace';
import { inUpdateOrder } from './pools';
import { roundCount, usualLevelMinutes } from './progress';
import type { NodeStatus, PoolStatus, Update } from './update';

interface Duration {
  name: string;
  minutes: number;
}

/** The last update that finished. What the objects no longer record is undefined or left out. */
export interface LastUpdate extends Pick<PastUpdate, 'from' | 'to' | 'multiArch'> {
  startedAt: number;
  controlPlaneFinishedAt: number;
  /** Workers included. */
  finishedAt: Time;
  timeline: { pool: string | undefined; state: 'done'; startedAt: Time; endedAt: Time }[];
  slowestOperators: Duration[];
  slowestNodes: Duration[];
  /** No object keeps what a node ran before its reboot, so `before` is unknown once the last node has rebooted. */
  software: { pool: string; before: NodeInfo | undefined; after: NodeInfo | undefined }[];
}

const SLOWEST = 5;

/** A level this short often passes without any of its operators saying so. */
const SHORT_LEVEL_MINUTES = 2;

const slowest = (durations: Duration[]): Duration[] =>
  durations
    .filter(({ minutes }) => minutes >= 1)
    .sort((a, b) => b.minutes - a.minutes)
    .slice(0, SLOWEST);

/** From the end of the run level below until the operator stopped progressing, within the operators' period. */
function operatorDurations(update: Update, period: Period): Duration[] {
  const durations: Duration[] = [];
  const operators = update.operators.filter(({ name }) => name !== MACHINE_CONFIG);
  let levelStart: Time = period.startedAt;
  for (const [level, members] of groupBy(operators, (operator) => operator.level)) {
    const flips = members.map(({ operator }) => changedTo(operator, 'Progressing', 'False'));
    const ends = flips.map((flip) => ifWithin(flip, period));
    for (const [index, { name }] of members.entries()) {
      const end = ends[index];
      if (levelStart && end && end > levelStart)
        durations.push({ name, minutes: minutesBetween(levelStart, end) });
    }
    // A later flip has overwritten the time of an operator that may have been its level's last.
    const isOverwritten = flips.some((flip) => flip === undefined || flip > period.endedAt);
    const levelEnd = isOverwritten ? undefined : latest(ends);
    const isShort = usualLevelMinutes(level, update) <= SHORT_LEVEL_MINUTES;
    levelStart = isShort ? levelStart && latest([levelStart, levelEnd]) : levelEnd;
  }
  return durations;
}

interface PoolRecord {
  startedAt: Time;
  endedAt: Time;
  nodes?: Duration[];
}

/** From a node's return until its pool reports it. */
const REPORT_MINUTES = 10;

const ifWithin = (time: Time, { startedAt, endedAt }: Period): Time =>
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

/**
 * A pool's Updated condition and its nodes' Ready conditions change again at every later reboot, cordon, scale-up or
 * config rollout. They date an update only while the reboots still form one unbroken run.
 */
function poolRecord(pool: PoolStatus, period: Period): PoolRecord {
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

export function lastUpdateRecord(update: Update): LastUpdate | undefined {
  const last = lastCompletedUpdate(update);
  if (!last) return undefined;
  const { from, to, multiArch, startedAt, endedAt } = last;
  // The next update overwrites all but the history.
  const isRecorded = update.release.startedAt === startedAt;
  // A hosted cluster's nodes are updated apart from its control plane.
  const isHosted = update.topology === 'hosted';
  const pools = isRecorded && !isHosted ? update.pools.filter(({ total }) => total > 0) : [];
  const records = pools.map((pool) => ({ pool, ...poolRecord(pool, last) }));
  const ends = records.map((record) => record.endedAt ?? (record.pool.controlPlane ? endedAt : undefined));
  const operatorsEnd = isRecorded && isHosted ? endedAt : earliest(records.map((record) => record.startedAt));
  const ofPools = records.map((one) => ({
    pool: one.pool.name,
    startedAt: one.startedAt,
    endedAt: one.endedAt,
  }));
  const spans = [{ pool: undefined, startedAt, endedAt: operatorsEnd }, ...ofPools];
  return {
    from,
    to,
    multiArch,
    startedAt,
    controlPlaneFinishedAt: endedAt,
    finishedAt: ends.length > 0 && !ends.includes(undefined) ? latest([endedAt, ...ends]) : undefined,
    timeline: isRecorded ? spans.map((span) => ({ ...span, state: 'done' })) : [],
    // Reboots make operators flip again, so nothing counts from the first node on.
    slowestOperators: operatorsEnd
      ? slowest(operatorDurations(update, { startedAt, endedAt: operatorsEnd }))
      : [],
    slowestNodes: slowest(records.flatMap(({ nodes = [] }) => nodes)),
    software: pools.map((pool) => {
      const { before, after } = poolSoftware(pool);
      // While a request or a later rollout is under way, this update's result is that one's "before".
      return { pool: pool.name, before: undefined, after: update.kind === 'none' ? after : before };
    }),
  };
}

/** Long enough for an update that was left to run over a weekend. */
const RECENT_MINUTES = 3 * 24 * 60;

export const isRecent = (time: Time, now: number): boolean => minutesBetween(time ?? 0, now) < RECENT_MINUTES;

/** Nothing has begun since the last update, and whoever ran it may still be coming back to look. */
export function hasJustEnded(update: Update, now: number): boolean {
  const last = update.stage === 'none' ? lastUpdateRecord(update) : undefined;
  return last !== undefined && isRecent(last.finishedAt ?? last.controlPlaneFinishedAt, now);
}
