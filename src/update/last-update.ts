import { changedAt, conditionIf } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { groupBy } from '../shared/ordering';
import { earliest, latest, minutesBetween, type Time } from '../shared/time';
import { finishedUpdates } from './history';
import { poolSoftware } from './node-software';
import { usualLevelMinutes } from './plan';
import { type Duration, ifWithin, type Period, poolRecord } from './pool-record';
import type { Span } from './timeline';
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
  timeline: Span[];
  slowestOperators: Duration[];
  slowestNodes: Duration[];
  /** No object keeps what a node ran before its reboot, so `before` is unknown once the last node has rebooted. */
  software: { pool: string; before: NodeInfo | undefined; after: NodeInfo | undefined }[];
}

const SLOWEST = 5;

/** A level this short often passes without any of its operators saying so. */
const SHORT_LEVEL_MINUTES = 2;

const slowest = (durations: Duration[]): Duration[] =>
  durations.sort((a, b) => b.minutes - a.minutes).slice(0, SLOWEST);

/** From the end of the run level below until the operator stopped progressing, within the operators' period. */
function operatorDurations(update: Update, period: Period): Duration[] {
  const durations: Duration[] = [];
  const operators = update.operators.filter(({ name }) => name !== MACHINE_CONFIG);
  let levelStart: Time = period.from;
  for (const [level, members] of groupBy(operators, (operator) => operator.level)) {
    const flips = members.map(({ operator }) => changedAt(conditionIf(operator, 'Progressing', 'False')));
    const ends = flips.map((flip) => ifWithin(flip, period));
    for (const [index, { name }] of members.entries()) {
      const end = ends[index];
      if (levelStart && end && end > levelStart)
        durations.push({ name, minutes: minutesBetween(levelStart, end) });
    }
    // A later flip has overwritten the time of an operator that may have been its level's last.
    const isOverwritten = flips.some((flip) => flip === undefined || flip > period.to);
    const levelEnd = isOverwritten ? undefined : latest(ends);
    const isShort = usualLevelMinutes(level, update) <= SHORT_LEVEL_MINUTES;
    levelStart = isShort ? levelStart && latest([levelStart, levelEnd]) : levelEnd;
  }
  return durations;
}

const doneSpan = (pool: string | undefined, startedAt: Time, endedAt: Time): Span => ({
  pool,
  state: 'done',
  startedAt,
  endedAt,
  expected: undefined,
});

export function lastUpdateOf(update: Update): LastUpdate | undefined {
  const last = finishedUpdates(update).find(({ outcome }) => outcome === 'completed');
  if (last?.startedAt === undefined || last.endedAt === undefined) return undefined;
  const period = { from: last.startedAt, to: last.endedAt };
  const history = {
    from: last.from,
    to: last.to,
    multiArch: last.multiArch,
    startedAt: period.from,
    controlPlaneFinishedAt: period.to,
  };
  // The next update overwrites all but the history.
  if (update.release.startedAt !== period.from)
    return {
      ...history,
      finishedAt: undefined,
      timeline: [],
      slowestOperators: [],
      slowestNodes: [],
      software: [],
    };

  // A hosted cluster's nodes are updated apart from its control plane.
  const isHosted = update.topology === 'hosted';
  const pools = isHosted ? [] : update.pools.filter(({ total }) => total > 0);
  const records = pools.map((pool) => ({ ...poolRecord(pool, period), controlPlane: pool.controlPlane }));
  const ends = records.map(
    ({ controlPlane, finishedAt }) => finishedAt ?? (controlPlane ? period.to : undefined),
  );
  const operatorsEnd = isHosted ? period.to : earliest(records.map(({ startedAt }) => startedAt));
  return {
    ...history,
    finishedAt: ends.length > 0 && !ends.includes(undefined) ? latest([period.to, ...ends]) : undefined,
    timeline: [
      doneSpan(undefined, period.from, operatorsEnd),
      ...records.map(({ name, startedAt, finishedAt }) => doneSpan(name, startedAt, finishedAt)),
    ],
    // Reboots make operators flip again, so nothing counts from the first node on.
    slowestOperators: operatorsEnd
      ? slowest(operatorDurations(update, { from: period.from, to: operatorsEnd }))
      : [],
    slowestNodes: slowest(records.flatMap(({ nodes }) => nodes)),
    software: pools.map((pool) => {
      const { before, after } = poolSoftware(pool);
      // Against a request or a later rollout, this update's result is the starting point.
      return { pool: pool.name, before: undefined, after: update.kind === 'none' ? after : before };
    }),
  };
}

/** Long enough for an update that was left to run over a weekend. */
const RECENT_MINUTES = 3 * 24 * 60;

export const isRecent = (time: Time, now: number): boolean => minutesBetween(time ?? 0, now) < RECENT_MINUTES;

/** Nothing has begun since the last update, and whoever ran it may still be coming back to look. */
export function hasJustEnded(update: Update, now: number): boolean {
  const last = update.stage === 'none' ? lastUpdateOf(update) : undefined;
  return last !== undefined && isRecent(last.finishedAt ?? last.controlPlaneFinishedAt, now);
}
