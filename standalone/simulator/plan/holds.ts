import type { Context, HoldPoint } from './plan';

/** For each step that a fault blocks, the minute from which it is blocked. */
export type Holds = Partial<Record<HoldPoint, number>>;

/** The time that a controller needs to notice that a fault has cleared. */
const RECOVERY = 0.2;

/** One fault's holds, and the minute at which it clears. */
export interface Hold {
  holds: Holds;
  until: number;
}

export function passWith(faults: readonly Hold[]): Context['pass'] {
  const byEnd = faults.toSorted((a, b) => (a.until === b.until ? 0 : a.until - b.until));
  return (point, due) =>
    byEnd.reduce((minute, { holds, until }) => {
      const from = holds[point];
      return from !== undefined && from <= minute && from < until
        ? Math.max(minute, until + RECOVERY)
        : minute;
    }, due);
}
