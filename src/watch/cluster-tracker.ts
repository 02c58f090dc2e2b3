import type { ClusterObject } from '../cluster/objects';
import { isNodeListShort } from '../cluster/pool-membership';
import { CLUSTER_VERSION, NODES, POOLS } from '../cluster/queries';
import { type Outage, type Query, queryKey, type Snapshot } from '../cluster/snapshot';
import { ClusterClock, type Moment } from './cluster-clock';
import type { FetchResult } from './fetch-result';
import { ListedQuery } from './listed-query';
import { isListOnly, keysToWatch } from './watch-limit';
import { WatchedQuery } from './watched-query';

export interface ClusterView {
  snapshot: Snapshot;
  /** The cluster's own time, null until it is known. It stands still while the snapshot may be behind. */
  now: number | null;
  outage: Outage | null;
}

/** A watch to keep mounted. A new `id` for the same query starts it afresh. */
export interface Watch {
  id: string;
  query: Query;
}

/** One successful read of the cluster's time. */
export interface TimeResponse {
  /** The reply's Date header. */
  time: number;
  /** Undefined when the user may not read it. */
  version: ClusterObject | undefined;
}

/** A request that is due. To `verify` a watch takes only the objects' metadata. */
export interface DueRequest {
  query: Query;
  purpose: 'verify' | 'first read' | 'refresh';
  onResult: (result: FetchResult, at: number) => void;
}

/** Far more than a working watch needs to deliver. In a hidden page, the console's timer for that may run only once a minute. */
const DELIVERY_LIMIT_MS = { visible: 10_000, hidden: 75_000 };

/** Joins the watches, the lists and the reads of the time into one view. It has no timers, so tests pass the time in. */
export class ClusterTracker {
  isPageHidden = false;

  private watched = new Map<string, WatchedQuery>();
  private listed = new Map<string, ListedQuery>();
  private readonly requested = new Set<WatchedQuery | ListedQuery>();
  private readonly clock: ClusterClock;
  private view: ClusterView = { snapshot: new Map(), now: null, outage: null };

  constructor(at: number) {
    this.clock = new ClusterClock(at);
  }

  get watches(): Watch[] {
    return Array.from(this.watched.values(), ({ watchId, answer }) => ({ id: watchId, query: answer.query }));
  }

  /** Starts the queries that are new, and drops those no longer named. One that gains or loses its watch keeps its answer. */
  follow(queries: readonly Query[], at: number): void {
    const { watched, listed } = this;
    const wanted = new Map(queries.map((query) => [queryKey(query), query]));
    const toWatch = keysToWatch(wanted, (key) => watched.has(key));
    const moment = this.momentAt(at);
    this.watched = new Map();
    this.listed = new Map();
    for (const [key, query] of wanted) {
      const watch = watched.get(key);
      const list = listed.get(key);
      const last = (watch ?? list)?.answer;
      const isSame = last && last.query.listOnly === query.listOnly;
      const answer = isSame ? last : { state: 'loading' as const, items: [], ...last, query };
      if (list) list.answer = answer;
      if (toWatch.has(key)) this.watched.set(key, watch ?? new WatchedQuery(answer, moment));
      else this.listed.set(key, list ?? new ListedQuery(answer, watch?.lastCurrent ?? moment));
    }
  }

  /** Returns whether this is the first answer to a query, or a page of it. */
  receive({ id, query }: Watch, delivery: FetchResult, at: number): boolean {
    const watch = this.watched.get(queryKey(query));
    if (watch?.watchId !== id) return false;
    // Every cluster has a ClusterVersion; an API server that is starting may not serve it yet.
    const isStarting = query.kind === 'ClusterVersion' && delivery.failure === 'absent';
    watch.receive(isStarting ? { ...delivery, failure: 'failed' } : delivery, this.momentAt(at));
    return watch.answer.state === 'loading' || watch.answer.state === 'partial';
  }

  /** Takes the result of reading the time: null when that failed. */
  receiveTime(response: TimeResponse | null, at: number): void {
    if (!response) {
      this.clock.readFailed(at);
      return;
    }
    const moment = { at, time: response.time };
    if (!this.clock.lastRead) for (const watch of this.watched.values()) watch.lastCurrent = moment;
    const versionWatch = this.watched.get(queryKey(CLUSTER_VERSION));
    if (this.clock.readSucceeded(moment)) for (const [, each] of this.all()) each.restart(moment);
    else if (versionWatch && response.version) this.verify(versionWatch, [response.version], moment);
  }

  /** The most urgent request, which then counts as sent. None is due during an outage. */
  takeRequest(at: number, mayRefresh: boolean): DueRequest | undefined {
    if (!this.clock.isReachable(at)) return undefined;
    const moment = this.momentAt(at);
    const quiet = [...this.watched.values()].find(
      (watch) => !this.requested.has(watch) && watch.needsVerifying(moment, this.deliveryLimitMs()),
    );
    const list = quiet ? undefined : this.nextList(moment, mayRefresh);
    const source = quiet ?? list;
    if (!source) return undefined;
    this.requested.add(source);
    const onResult = (result: FetchResult, doneAt: number): void => {
      this.requested.delete(source);
      // Everything is read again after an outage, so a request that overlapped one is ignored.
      if (!this.clock.isReachable(doneAt) || this.clock.reachableMs(doneAt) < doneAt - at) return;
      if (source instanceof ListedQuery) source.receive(result, { ...moment, at: doneAt });
      // A new watch either lists the objects or shows the failure.
      else if (result.failure) source.restart(this.momentAt(doneAt));
      else this.verify(source, result.items, { ...moment, at: doneAt });
    };
    const listPurpose = list?.isUnread ? 'first read' : 'refresh';
    return { query: source.answer.query, purpose: quiet ? 'verify' : listPurpose, onResult };
  }

  /** The view, and its snapshot, keep their identity while nothing in them changes. */
  viewAt(at: number): ClusterView {
    const reachableMs = this.clock.reachableMs(at);
    const nodes = this.watched.get(queryKey(NODES));
    for (const watch of this.watched.values()) {
      if (reachableMs > 0 && watch.needsRestart(at)) watch.restart(this.momentAt(at));
      if (watch !== nodes) watch.updateAnswer(at, reachableMs);
    }
    nodes?.updateAnswer(at, reachableMs, (items) => this.poolsAccountFor(items));

    const all = this.all();
    const timeLimit = all.reduce((limit, [, each]) => Math.min(limit, each.timeLimit), Infinity);
    this.clock.advance(timeLimit, at, this.deliveryLimitMs());

    const next = { snapshot: this.currentSnapshot(all), now: this.clock.now, outage: this.clock.outage(at) };
    const { snapshot, now, outage } = this.view;
    if (next.snapshot !== snapshot || next.now !== now || next.outage !== outage) this.view = next;
    return this.view;
  }

  private all(): [key: string, WatchedQuery | ListedQuery][] {
    return [...this.watched, ...this.listed];
  }

  private momentAt(at: number): Moment {
    return { at, time: this.clock.lastRead?.time ?? 0 };
  }

  private deliveryLimitMs(): number {
    return DELIVERY_LIMIT_MS[this.isPageHidden ? 'hidden' : 'visible'];
  }

  private verify(watch: WatchedQuery, actual: readonly ClusterObject[], moment: Moment): void {
    if (!watch.verify(actual, moment, this.deliveryLimitMs())) return;
    this.clock.markStale(watch.lastCurrent.at);
    watch.restart(moment);
  }

  /** The first unread list, or else the most overdue one. A hidden page does not refresh its bulky lists. */
  private nextList(moment: Moment, mayRefresh: boolean): ListedQuery | undefined {
    const free = [...this.listed.values()].filter((list) => !this.requested.has(list));
    const unread = free.find(({ isUnread }) => isUnread);
    if (unread || !mayRefresh) return unread;
    return free
      .filter(
        (list) => list.relativeAge(moment) >= 1 && !(this.isPageHidden && isListOnly(list.answer.query)),
      )
      .sort((a, b) => b.relativeAge(moment) - a.relativeAge(moment))[0];
  }

  private poolsAccountFor(nodes: readonly ClusterObject[]): boolean {
    const pools = this.watched.get(queryKey(POOLS))?.answer;
    return pools?.state === 'ready' && pools.items.length > 0 && !isNodeListShort(nodes, pools.items);
  }

  private currentSnapshot(all: [key: string, WatchedQuery | ListedQuery][]): Snapshot {
    const last = this.view.snapshot;
    const isUnchanged =
      last.size === all.length && all.every(([key, { answer }]) => last.get(key) === answer);
    return isUnchanged ? last : new Map(all.map(([key, { answer }]) => [key, answer]));
  }
}
