// How long each Operator and node took, from what was seen or else from the traces on the objects.
import { changedTo } from '../cluster/conditions';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { ascending } from '../shared/numbers';
import { groupBy } from '../shared/ordering';
import { ifAfter, MINUTE, minutesBetween, type Time } from '../shared/time';
import type { Period } from './history';
import { inUpdateOrder } from './pools';
import { usualLevelMinutes } from './progress';
import { type Bounds, isClose, type Seen } from './seen';
import type { NodeStatus, PoolStatus, Update } from './update';

type Timing = [name: string, minutes: Bounds];

export interface Durations {
  slowest: { name: string; minutes: number }[];
  /** Those that could not be timed, and may belong among the slowest. */
  untimed: string[];
}

const SLOWEST = 5;
const USUAL_TURN_MINUTES = 7;
/** How long an Operator takes that never says it is progressing, where its run level is short or has left other traces. */
const QUIET_MINUTES: Bounds = [0.5, 2];

export const middle = ([least, most]: Bounds): number => (least + most) / 2;

/** Its middle is within a tenth of the truth. */
export const isTimed = ([least, most]: Bounds): boolean => most - least <= least / 5;

export const minutesFrom = (start: Bounds, end: Bounds): Bounds => [
  minutesBetween(start[1], end[0]),
  minutesBetween(start[0], end[1]),
];

function ranked(timings: Timing[]): Durations {
  const slowest = timings
    .flatMap(([name, bounds]) => (isTimed(bounds) && bounds[0] >= 1 ? { name, minutes: middle(bounds) } : []))
    .sort((a, b) => b.minutes - a.minutes)
    .slice(0, SLOWEST);
  const floor = slowest[SLOWEST - 1]?.minutes ?? 1;
  const untimed = timings.filter(([, bounds]) => !isTimed(bounds) && bounds[1] > floor);
  return { slowest, untimed: untimed.map(([name]) => name) };
}

const later = ([least, most]: Bounds, by: Bounds): Bounds => [least + by[0] * MINUTE, most + by[1] * MINUTE];

/** From the end of the run level below until the Operator stopped progressing, within the Operators' period. */
export function operatorDurations(update: Update, period: Period, seen: Seen | undefined): Durations {
  const operators = update.operators.filter(({ name }) => name !== MACHINE_CONFIG);
  // The version operator first replaces itself.
  let start = later([period.startedAt, period.startedAt], [0.5, 1]);
  const timings = [...groupBy(operators, ({ level }) => level)].flatMap(([level, members]) => {
    const began = start;
    const flips = members.map(({ operator }) => changedTo(operator, 'Progressing', 'False') ?? Infinity);
    const mayBeQuiet = usualLevelMinutes(level, update) <= QUIET_MINUTES[1] || Math.max(...flips) >= began[0];
    const ends = members.map(({ name }, index): [string, end: Bounds, minutes?: Bounds] => {
      const [observed, flip = Infinity] = [seen?.operators[name], flips[index]];
      if (observed && isClose(observed)) return [name, observed];
      if (flip < began[0] && mayBeQuiet) return [name, later(began, QUIET_MINUTES), QUIET_MINUTES];
      return [name, flip < began[0] || flip > period.endedAt ? [began[0], Infinity] : [flip, flip]];
    });
    start = [Math.max(...ends.map(([, end]) => end[0])), Math.max(...ends.map(([, end]) => end[1]))];
    return ends.map(([name, end, minutes = minutesFrom(began, end)]): Timing => [name, minutes]);
  });
  // The last levels are the likeliest to have been slow, so they are named first.
  return ranked(timings.reverse());
}

/** A node starts when the one `maxUnavailable` places ahead of it ends, or when its pool is resumed. */
export function turnsOf(
  pool: PoolStatus,
  members: NodeStatus[],
  start: Time,
  seen: Seen | undefined,
): [string, number][] {
  const { maxUnavailable } = pool;
  const pauses = seen?.pools[pool.name]?.pauses ?? [];
  const byReturn = [...members].sort(
    (a, b) => (a.config.readyChangedAt ?? 0) - (b.config.readyChangedAt ?? 0),
  );
  const turns = (maxUnavailable === 1 ? byReturn : inUpdateOrder(byReturn)).flatMap(
    ({ name, config }, place): [string, number][] => {
      const due = place < maxUnavailable ? start : byReturn[place - maxUnavailable]?.config.readyChangedAt;
      // The node ahead is done a moment after it is Ready.
      const pause = pauses.find(
        (one) => due && due + MINUTE > (one.startedAt ?? 0) && due < (one.endedAt ?? Infinity),
      );
      const from = pause ? pause.endedAt : due;
      const to = ifAfter(config.readyChangedAt, from);
      return from && to ? [[name, minutesBetween(from, to)]] : [];
    },
  );
  // A pause that nobody saw leaves no trace, but for the long turns of the nodes that were due next.
  const place = Math.min((turns.length - 1) >> 1, turns.length - maxUnavailable - 1);
  const usual = ascending(turns.map(([, minutes]) => minutes))[place] ?? USUAL_TURN_MINUTES;
  return turns.filter(([, minutes]) => minutes <= 2 * usual);
}

export function nodeDurations(
  nodes: NodeStatus[],
  turns: Map<string, number>,
  seen: Seen | undefined,
): Durations {
  return ranked(
    nodes.map(({ name }): Timing => {
      const [least, most] = seen?.nodes[name]?.seconds ?? [0, Infinity];
      // A node is picked some seconds before its cordon.
      const observed: Bounds = [least / 60, (most + 15) / 60];
      const turn = turns.get(name) ?? NaN;
      const isLikely = turn >= observed[0] - 1 && turn <= observed[1] + 1;
      return [name, isLikely && !isTimed(observed) ? [turn, turn] : observed];
    }),
  );
}
