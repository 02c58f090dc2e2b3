import { STANDARD_POOLS } from '../cluster/pool-membership';
import type { Time } from '../shared/time';
import { type Span, timelineOf } from '../update/timeline';
import type { Diagnosis } from './diagnose';
import type { PoolRow } from './pool-rows';
import { operatorsState, stageBlame, type StageState, stateWith } from './stages';

/** One bar: the operators, or a pool. */
export interface TimelineRow extends Omit<Span, 'state'> {
  state: StageState;
  /** When what holds it up began. */
  troubleSince: Time;
}

const UNKNOWN_ROW = {
  state: 'unknown',
  startedAt: undefined,
  endedAt: undefined,
  expected: undefined,
  troubleSince: undefined,
} as const;

export function timelineRows(diagnosis: Diagnosis, pools: readonly PoolRow[]): TimelineRow[] {
  const { update, estimate, now } = diagnosis;
  const rows = timelineOf(update, estimate, now).map((span) => {
    const pool = pools.find(({ name }) => name === span.pool);
    const blame = pool ? pool.blame : stageBlame('operators', diagnosis);
    // The whole update has no estimate while one pool is stuck, but the other pools have theirs.
    const expected = span.expected ?? (pool?.expectedEnd ? { from: now, to: pool.expectedEnd } : undefined);
    const state = stateWith(blame, span.pool ? span.state : operatorsState(span.state, update));
    return { ...span, expected, state, troubleSince: blame?.since };
  });
  const hasUnreadPools = rows.length > 0 && update.topology !== 'hosted' && update.poolsState !== 'ready';
  const unread = hasUnreadPools
    ? STANDARD_POOLS.filter((name) => !rows.some(({ pool }) => pool === name))
    : [];
  return [...rows, ...unread.map((pool) => ({ ...UNKNOWN_ROW, pool }))];
}
