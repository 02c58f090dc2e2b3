import { earliest, latest, MINUTE, type Time } from '../shared/time';
import type { Estimate } from './estimate';
import type { PoolStatus } from './pools';
import type { Update } from './update';

/** One bar of the chart: the operators, or a pool. */
export interface Span {
  pool: string | undefined;
  state: 'pending' | 'running' | 'paused' | 'done';
  startedAt: Time;
  endedAt: Time;
  /** What is still to come, where there is an estimate. */
  expected: { from: number; to: number } | undefined;
}

const ahead = (now: number, from: number, to: number): Span['expected'] => ({
  from: now + from * MINUTE,
  to: now + to * MINUTE,
});

function poolSpan(pool: PoolStatus, update: Update, estimate: Estimate | undefined, now: number): Span {
  const awaitsOperators = update.stage === 'operators' && !pool.nodePool;
  const startedAt = awaitsOperators ? undefined : pool.startedAt;
  if (!pool.unfinished) {
    const endedAt = pool.finishedAt ?? pool.lastMovedAt;
    return {
      pool: pool.name,
      state: 'done',
      startedAt,
      endedAt: latest([startedAt, endedAt]),
      expected: undefined,
    };
  }
  const own = estimate?.pools.get(pool.name);
  const active = awaitsOperators ? 'pending' : 'running';
  return {
    pool: pool.name,
    state: pool.paused ? 'paused' : active,
    startedAt,
    endedAt: undefined,
    expected: estimate && own && ahead(now, awaitsOperators ? estimate.operatorMinutes : 0, own.minutes),
  };
}

export function timelineOf(update: Update, estimate: Estimate | undefined, now: number): Span[] {
  if (update.startedAt === undefined) return [];
  if (update.kind === 'config-rollout')
    return update.pools
      .filter((pool) => pool.unfinished)
      .map((pool) => poolSpan(pool, update, estimate, now));

  const pools = update.kind === 'install' ? [] : update.pools.filter(({ total }) => total > 0);
  const running = update.stage === 'operators';
  const operators: Span = {
    pool: undefined,
    state: running ? 'running' : 'done',
    startedAt: update.startedAt,
    endedAt: running ? undefined : earliest(pools.map(({ startedAt }) => startedAt)),
    expected: running && estimate ? ahead(now, 0, estimate.operatorMinutes) : undefined,
  };
  return [operators, ...pools.map((pool) => poolSpan(pool, update, estimate, now))];
}
