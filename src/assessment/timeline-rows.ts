import type { Time } from '../cluster/time';
import { type Span, timelineOf } from '../update/timeline';
import type { Diagnosis } from './diagnose';
import type { PoolRow } from './pool-rows';
import { stageBlame, type StageState, stateWith } from './stages';

/** One bar: the operators, or a pool. */
export interface TimelineRow extends Omit<Span, 'state'> {
  state: StageState;
  /** When what holds it up began. */
  troubleSince: Time;
}

export function timelineRows(diagnosis: Diagnosis, pools: readonly PoolRow[]): TimelineRow[] {
  const { update, estimate, now } = diagnosis;
  return timelineOf(update, estimate, now).map((span) => {
    const pool = pools.find(({ name }) => name === span.pool);
    const blame = pool ? pool.blame : stageBlame('operators', diagnosis);
    // The whole update has no estimate while one pool is stuck, but the other pools have theirs.
    const expected = span.expected ?? (pool?.expectedEnd ? { from: now, to: pool.expectedEnd } : undefined);
    return { ...span, expected, state: stateWith(blame, span.state), troubleSince: blame?.since };
  });
}
