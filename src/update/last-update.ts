import { changedTo } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { groupBy } from '../shared/ordering';
import { earliest, latest, minutesBetween, type Time } from '../shared/time';
import { lastCompletedUpdate, type Period } from './history';
import { poolSoftware } from './node-software';
import { usualLevelMinutes } from './plan';
import { type Duration, ifWithin, poolRecord } from './pool-record';
import type { Update } from './update';

/** The last update that finished, from what the objects still record. What they do not is undefined or left out. */
export interface LastUpdate {
  from: string | undefined;
  to: string;
  multiArch: boolean;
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
  const spans = [{ pool: undefined, startedAt, endedAt: operatorsEnd }, ...records];
  return {
    from,
    to,
    multiArch,
    startedAt,
    controlPlaneFinishedAt: endedAt,
    finishedAt: ends.length > 0 && !ends.includes(undefined) ? latest([endedAt, ...ends]) : undefined,
    timeline: isRecorded
      ? spans.map((span) => ({
          pool: span.pool?.name,
          state: 'done',
          startedAt: span.startedAt,
          endedAt: span.endedAt,
        }))
      : [],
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
