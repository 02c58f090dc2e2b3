import type { Context, HoldPoint } from './plan';

/** The minute from which each point is held. */
export type Holds = Partial<Record<HoldPoint, number>>;

/** The time that a controller needs to notice that a fault has cleared. */
const RECOVERY = 0.2;

export const passWith =
  (holds: Holds, until: number): Context['pass'] =>
  (point, minute) => {
    const from = holds[point];
    return from !== undefined && from <= minute && from < until ? Math.max(minute, until + RECOVERY) : minute;
  };
