import { isNodeListShort } from '../cluster/node-list';
import type { ClusterObject } from '../cluster/objects';
import { CLUSTER_VERSION, NODES, POOLS } from '../cluster/queries';
import { type Query, queryKey } from '../cluster/query';
import { type Snapshot, snapshotOf } from '../cluster/snapshot';
import { ClusterClock, type Reading } from './cluster-clock';
import type { ClusterView } from './cluster-view';
import type { Delivery } from './delivery';
import { FollowedQuery } from './followed-query';

/** A watch to keep mounted. A new `id` for the same query starts it afresh. */
export interface Watch {
  id: string;
  query: Query;
}

/** Joins the watches and the reads of the time into one view. It has no timers, so tests pass the time in. */
export class ClusterTracker {
  private followed = new Map<string, FollowedQuery>();
  private readonly clock: ClusterClock;
  private view: ClusterView = { snapshot: new Map(), now: null, outage: null };

  constructor(at: number) {
    this.clock = new ClusterClock(at);
  }

  get watches(): Watch[] {
    return Array.from(this.followed.values(), ({ watchId, query }) => ({ id: watchId, query }));
  }

  /** Starts the queries that are new, and drops those no longer named. */
  follow(queries: readonly Query[], at: number): void {
    this.followed = new Map(
      queries.map((query) => [queryKey(query), this.find(query) ?? new FollowedQuery(query, at)]),
    );
  }

  /** Returns whether someone is waiting for this delivery, as for the first answer to a query. */
  receive({ id, query }: Watch, delivery: Delivery, at: number): boolean {
    const followed = this.find(query);
    if (followed?.watchId !== id) return false;
    // Every cluster has a ClusterVersion; an API server that is starting may not serve it yet.
    const isBlip = query.kind === 'ClusterVersion' && delivery.failure === 'absent';
    followed.receive(isBlip ? { ...delivery, failure: 'failed' } : delivery, at);
    return followed.answer.state === 'loading' || followed.answer.state === 'partial';
  }

  /** Takes the result of reading ClusterVersion: null when that failed. */
  timeRead(reading: Reading | null, at: number): void {
    if (!reading) {
      this.clock.readFailed(at);
      return;
    }
    const watched = this.find(CLUSTER_VERSION);
    const version = watched?.isBehind ? undefined : watched?.answer.items[0];
    if (this.clock.readSucceeded(reading, version?.metadata.resourceVersion, at)) {
      for (const followed of this.followed.values()) followed.restart(at);
    }
  }

  /** The view, and its snapshot, keep their identity while nothing in them changes. */
  viewAt(at: number): ClusterView {
    const reachableMs = this.clock.reachableMs(at);
    const nodes = this.find(NODES);
    const all = [...this.followed.values()];
    for (const followed of all) {
      if (reachableMs > 0 && followed.needsRestart(at)) followed.restart(at);
      if (followed !== nodes) followed.settle({ at, reachableMs });
    }
    nodes?.settle({ at, reachableMs, isKnownWhole: (items) => this.poolsAccountFor(items) });

    // Prometheus restarts during every update, which is no reason to stop the clock.
    this.clock.settle(
      all.some(({ isBehind, query }) => isBehind && query.kind !== 'Alert'),
      at,
    );

    const next = { snapshot: this.snapshot(all), now: this.clock.now, outage: this.clock.outage(at) };
    const { snapshot, now, outage } = this.view;
    if (next.snapshot !== snapshot || next.now !== now || next.outage !== outage) this.view = next;
    return this.view;
  }

  private find(query: Query): FollowedQuery | undefined {
    return this.followed.get(queryKey(query));
  }

  private poolsAccountFor(nodes: readonly ClusterObject[]): boolean {
    const pools = this.find(POOLS)?.answer;
    return pools?.state === 'ready' && pools.items.length > 0 && !isNodeListShort(nodes, pools.items);
  }

  private snapshot(all: FollowedQuery[]): Snapshot {
    const last = this.view.snapshot;
    const isUnchanged =
      last.size === this.followed.size &&
      [...this.followed].every(([key, { answer }]) => last.get(key) === answer);
    return isUnchanged ? last : snapshotOf(all.map(({ answer }) => answer));
  }
}
