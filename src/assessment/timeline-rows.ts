import { STANDARD_POOLS } from '../cluster/pool-membership';
import { earliest, latest, MINUTE, type Time } from '../shared/time';
import type { PoolStatus } from '../update/pools';
import type { Diagnosis } from './diagnose';
import type { PoolRow } from './pool-rows';
import { operatorsState, stageBlame, type StageState, stateWith } from './stages';

/** One bar of the chart: the operators, or a pool. */
export interface TimelineRow {
  pool: string | undefined;
  state: StageState;
  startedAt?: Time;
  endedAt?: Time;
  /** What is still to come, where there is an estimate. */
  expected?: { from: number; to: number } | undefined;
  /** When the problem that holds it up began. */
  blockedSince?: Time;
}

function operatorsBar(pools: PoolStatus[], diagnosis: Diagnosis): TimelineRow {
  const { update, estimate, now } = diagnosis;
  const isRunning = update.stage === 'operators';
  const blame = stageBlame('operators', diagnosis);
  return {
    pool: undefined,
    state: stateWith(blame, operatorsState(isRunning ? 'running' : 'done', update)),
    startedAt: update.startedAt,
    endedAt: isRunning ? undefined : earliest(pools.map(({ startedAt }) => startedAt)),
    expected: isRunning && estimate ? { from: now, to: now + estimate.operatorMinutes * MINUTE } : undefined,
    blockedSince: blame?.since,
  };
}

function poolBar(
  pool: PoolStatus,
  rows: readonly PoolRow[],
  { update, estimate, now }: Diagnosis,
): TimelineRow {
  const { blame, expectedEnd } = rows.find(({ name }) => name === pool.name) ?? {};
  const isPending = update.stage === 'operators' && !pool.nodePool;
  const startedAt = isPending ? undefined : pool.startedAt;
  const active = isPending ? 'pending' : 'running';
  const unfinishedState = pool.paused ? 'paused' : active;
  const minutes = estimate?.pools.get(pool.name)?.minutes;
  // The whole update has no estimate while one pool is stuck, but the other pools have theirs.
  const to = minutes === undefined ? expectedEnd : now + minutes * MINUTE;
  const wait = isPending && minutes !== undefined ? estimate?.operatorMinutes : undefined;
  return {
    pool: pool.name,
    state: stateWith(blame, pool.unfinished ? unfinishedState : 'done'),
    startedAt,
    endedAt: pool.unfinished ? undefined : latest([startedAt, pool.finishedAt ?? pool.lastMovedAt]),
    expected: to ? { from: now + (wait ?? 0) * MINUTE, to } : undefined,
    blockedSince: blame?.since,
  };
}

export function timelineRows(diagnosis: Diagnosis, rows: readonly PoolRow[]): TimelineRow[] {
  const { kind, startedAt, topology, poolsState, pools } = diagnosis.update;
  if (startedAt === undefined) return [];
  const isRelease = kind !== 'config-rollout';
  const shown = pools.filter((pool) => (isRelease ? kind !== 'install' && pool.total > 0 : pool.unfinished));
  const unread =
    topology === 'hosted' || poolsState === 'ready'
      ? []
      : STANDARD_POOLS.filter((pool) => !shown.some(({ name }) => name === pool));
  return [
    ...(isRelease ? [operatorsBar(shown, diagnosis)] : []),
    ...shown.map((pool) => poolBar(pool, rows, diagnosis)),
    ...unread.map((pool): TimelineRow => ({ pool, state: 'unknown' })),
  ];
}
