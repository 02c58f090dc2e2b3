import { changedTo } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { groupBy } from '../shared/ordering';
import { earliest, ifAfter, isAfter, latest, MINUTE, minutesBetween, type Time } from '../shared/time';
import { lastCompletedUpdate, type PastUpdate, type Period } from './history';
import { rolloutEnd } from './node-pools';
import {
  type Durations,
  isTimed,
  middle,
  minutesFrom,
  nodeDurations,
  operatorDurations,
  turnsOf,
} from './durations';
import { keepsVersion } from './release';
import { isClose, type Seen } from './seen';
import { poolSoftware } from './node-software';
import { MAX_NODE_MINUTES } from './nodes';
import { firstTurnAt, rebootTimesSince } from './pace';
import { roundCount } from './progress';
import type { NodeStatus, PoolStatus, Update } from './update';

/** The last update that finished. What the objects no longer record is undefined or left out. */
export interface LastUpdate extends Pick<PastUpdate, 'from' | 'to' | 'multiArch'> {
  startedAt: number;
  controlPlaneFinishedAt: number;
  /** Workers included. */
  finishedAt: Time;
  timeline: { pool: string | undefined; state: 'done'; startedAt: Time; endedAt: Time }[];
  pauses: { pool: string; startedAt?: Time; endedAt?: Time }[];
  operators: Durations;
  nodes: Durations;
  /** No object keeps what a node ran before its reboot, so `before` is known only if it was seen. */
  software: { pool: string; before: NodeInfo | undefined; after: NodeInfo | undefined }[];
}

interface PoolRecord {
  startedAt: Time;
  endedAt: Time;
  turns?: [name: string, minutes: number][];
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

/**
 * A pool's Updated condition and its nodes' Ready conditions change again at every later reboot, cordon, scale-up or
 * config rollout. They date an update only while the reboots still form one unbroken run.
 */
function poolRecord(pool: PoolStatus, period: Period, seen: Seen | undefined): PoolRecord {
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
  return { startedAt, endedAt: endedAt ?? last, turns: turnsOf(pool, members, start, seen) };
}

/** What was seen comes first, since the objects may have changed again. */
function withSeenTimes(
  { startedAt, endedAt }: PoolRecord,
  { began, ended }: Partial<Seen['pools'][string]> = {},
): PoolRecord {
  if (!began || !ended || !isClose(ended)) return { startedAt, endedAt };
  const start = isTimed(minutesFrom(began, ended)) ? middle(began) : undefined;
  return { startedAt: startedAt ?? start, endedAt: middle(ended) };
}

type NamedRecord = PoolRecord & { name: string; nodes: NodeStatus[]; controlPlane?: boolean };

/** The NodePools that have rolled out since the control plane last changed. Nothing says what they brought. */
export function endedNodePools({ topology, nodes, pools, release }: Update, seen?: Seen): NamedRecord[] {
  const since = release.change === 'install' ? release.completedAt : release.startedAt;
  return [...groupBy(topology === 'hosted' ? nodes : [], ({ pool }) => pool)].flatMap(([name, members]) => {
    if (!name || pools.some((pool) => pool.name === name && pool.unfinished)) return [];
    const times = withSeenTimes(
      { startedAt: undefined, endedAt: rolloutEnd(members, since) },
      seen?.pools[name],
    );
    return times.endedAt ? { ...times, name, nodes: members } : [];
  });
}

export function lastUpdateRecord(update: Update, memory?: Seen): LastUpdate | undefined {
  const last = lastCompletedUpdate(update);
  if (!last) return undefined;
  const { from, to, multiArch, startedAt, endedAt } = last;
  // The next update overwrites all but the history.
  const isRecorded = update.release.startedAt === startedAt;
  const seen = isRecorded ? memory : undefined;
  const isHosted = update.topology === 'hosted';
  const pools = isRecorded && !isHosted ? update.pools.filter(({ total }) => total > 0) : [];
  const ofPools = pools.map((pool) => {
    const traced = poolRecord(pool, last, seen);
    return { ...pool, ...traced, ...withSeenTimes(traced, seen?.pools[pool.name]) };
  });
  const nodePools = isRecorded ? endedNodePools(update, seen) : [];
  const records: NamedRecord[] = [...ofPools, ...nodePools];
  const ends = records.map((pool) => pool.endedAt ?? (pool.controlPlane ? endedAt : undefined));
  // A NodePool that runs something else may have yet to roll out.
  if (isHosted && groupBy(update.nodes, ({ config }) => config.software?.osImage).size > 1)
    ends.push(undefined);
  // Reboots make operators flip again, so nothing counts from the first node on.
  const operatorsEnd = isRecorded && isHosted ? endedAt : earliest(ofPools.map((pool) => pool.startedAt));
  const spans = [{ name: undefined, startedAt, endedAt: operatorsEnd }, ...records];
  // A node that joined later, or in place of an old one, had no turn.
  const nodes = records.flatMap((pool) =>
    pool.nodes.filter(
      ({ config }) => config.current && !isAfter(config.createdAt, pool.startedAt ?? startedAt),
    ),
  );
  const areOperatorsTimed = isRecorded && !keepsVersion(update.release);
  return {
    from,
    to,
    multiArch,
    startedAt,
    controlPlaneFinishedAt: endedAt,
    finishedAt: ends.length > 0 && !ends.includes(undefined) ? latest([endedAt, ...ends]) : undefined,
    timeline: (isRecorded ? spans : []).map((span) => ({
      pool: span.name,
      state: 'done',
      startedAt: span.startedAt,
      endedAt: span.endedAt,
    })),
    pauses: pools.flatMap(
      ({ name }) => seen?.pools[name]?.pauses.map((pause) => ({ ...pause, pool: name })) ?? [],
    ),
    operators: areOperatorsTimed
      ? operatorDurations(update, { startedAt, endedAt: operatorsEnd ?? startedAt }, seen)
      : { slowest: [], untimed: [] },
    nodes: nodeDurations(nodes, new Map(records.flatMap(({ turns = [] }) => turns)), seen),
    software: records.map(({ name, nodes }) => {
      const pool = pools.find((one) => one.name === name);
      // While a request or a later rollout is under way, this update's result is that one's "before".
      const after = pool
        ? poolSoftware(pool)[update.kind === 'none' ? 'after' : 'before']
        : nodes[0]?.config.software;
      return { pool: name, before: seen?.pools[name]?.before, after };
    }),
  };
}

/** Long enough for an update that was left to run over a weekend. */
const RECENT_MINUTES = 3 * 24 * 60;

export const isRecent = (time: Time, now: number): boolean => minutesBetween(time ?? 0, now) < RECENT_MINUTES;

/** Nothing but a request has followed the last update, and whoever ran it may still be coming back to look. */
export function hasJustEnded(update: Update, now: number, last = lastUpdateRecord(update)): boolean {
  const isOver = update.stage === 'none' || (update.stage === 'release' && update.releaseDone);
  const ends = last ? [last.controlPlaneFinishedAt, ...last.timeline.map(({ endedAt }) => endedAt)] : [];
  return isOver && isRecent(latest(ends), now);
}
