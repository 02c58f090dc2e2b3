import { keptFields } from '../cluster/kept-fields';
import type { ClusterObject } from '../cluster/objects';
import { CONSOLE_PAGE_SIZE } from '../cluster/pool-membership';
import { queryKey, type SnapshotEntry, type SourceState } from '../cluster/snapshot';
import { sameItems } from '../shared/ordering';
import { elapsedMs, type Moment } from './cluster-clock';
import { type FetchResult, itemKey, NOTHING_YET, reuseUnchanged } from './fetch-result';

type Items = readonly ClusterObject[];

/** How long a watch may fail or give no first answer, while the API server answers, before it counts as failed. */
const FAILURE_GRACE_MS = 30_000;
/** The API server ends any request within a minute, so by then a next page has come or failed. */
const REQUEST_LIMIT_MS = 60_000;
const RETRY_MS = 5_000;
/** A list's watch that has delivered nothing for this long is compared with the API server. */
const VERIFY_AFTER_MS = 40_000;
/** The clock stops this long after a watch was last known to be current. */
const TRUSTED_FOR_MS = 60_000;

const SETTLED: readonly SourceState[] = ['ready', 'forbidden', 'absent'];

const endsOnPage = ({ length }: Items): boolean => length > 0 && length % CONSOLE_PAGE_SIZE === 0;

function sameVersions(a: Items, b: Items): boolean {
  const versions = new Map(a.map((item) => [itemKey(item), item.metadata.resourceVersion]));
  return (
    a.length === b.length && b.every((item) => versions.get(itemKey(item)) === item.metadata.resourceVersion)
  );
}

/** Turns what the console's hook delivers for one query into an answer that can be relied on. */
export class WatchedQuery {
  private attempt = 0;
  private delivery = NOTHING_YET;
  private shownItems: Items | null = null;
  private isWhole = false;
  /** The answer is the last good one, kept while the watch recovers. */
  private isBehind = false;
  private startedAt: number;
  private waitingSince: number;
  /** When the API server was first seen to have other versions than the watch, with no delivery since. */
  private mismatchAt: number | null = null;
  private readonly key: string;

  constructor(
    /** Keeps its identity, and so do its items, until it changes. */
    public answer: SnapshotEntry,
    /** When the watch last delivered a change, or agreed with the API server. */
    public lastCurrent: Moment,
  ) {
    this.key = queryKey(answer.query);
    this.startedAt = this.waitingSince = lastCurrent.at;
  }

  /** Changes whenever the watch is to be started afresh, as also when a query is dropped and soon wanted again. */
  get watchId(): string {
    return `${this.key}#${this.startedAt}#${this.attempt}`;
  }

  /** The latest time at which the answer may be judged. */
  get timeLimit(): number {
    // Prometheus restarts during every update, which is no reason to stop the clock.
    if (this.answer.query.kind === 'Alert') return Infinity;
    if (this.isBehind || this.mismatchAt !== null) return -Infinity;
    return this.canGoSilent() ? this.lastCurrent.time + TRUSTED_FOR_MS : Infinity;
  }

  receive(next: FetchResult, moment: Moment): void {
    const previous = this.delivery;
    const grewBy = next.items.length - previous.items.length;
    const isLoaded = next.loaded && !next.failure;
    const wasLoaded = previous.loaded && !previous.failure;
    const hasChanged = !sameItems(previous.items, next.items);
    // The console opens a list's watch after its last page, so a change in place proves the list whole.
    const changedInPlace = wasLoaded && grewBy === 0 && hasChanged;
    this.isWhole = isLoaded && (!endsOnPage(next.items) || changedInPlace || (this.isWhole && grewBy >= 0));
    if (isLoaded || this.matchesAnswer()) this.waitingSince = moment.at;
    if (hasChanged || isLoaded !== wasLoaded) this.mismatchAt = null;
    if (isLoaded && (hasChanged || !wasLoaded)) this.lastCurrent = moment;
    this.delivery = next;
  }

  restart(moment: Moment): void {
    this.receive(NOTHING_YET, moment);
    this.startedAt = moment.at;
    this.attempt += 1;
  }

  /** The console retries a list by itself, but keeps a named object's error and never times a request out. */
  needsRestart(at: number): boolean {
    const { loaded, failure } = this.delivery;
    if (!failure) return !loaded && at - this.startedAt >= REQUEST_LIMIT_MS;
    return this.answer.query.name !== undefined && !this.matchesAnswer() && at - this.startedAt >= RETRY_MS;
  }

  needsVerifying(moment: Moment, deliveryLimitMs: number): boolean {
    if (!this.canGoSilent()) return false;
    if (this.mismatchAt !== null) return moment.at - this.mismatchAt >= deliveryLimitMs;
    return elapsedMs(this.lastCurrent, moment) >= VERIFY_AFTER_MS;
  }

  /** Compares with what the API server had at that moment. Returns whether the watch has proved to be stale. */
  verify(actual: Items, moment: Moment, deliveryLimitMs: number): boolean {
    if (!this.isWhole) return false;
    if (sameVersions(this.delivery.items, actual)) {
      this.lastCurrent = moment;
      this.mismatchAt = null;
      return false;
    }
    // The change may be on its way, so one difference proves nothing.
    this.mismatchAt ??= moment.at;
    return moment.at - this.mismatchAt >= deliveryLimitMs;
  }

  /** `isKnownWhole`: whether something else, such as the pools' node counts, shows that no page is left to come. */
  updateAnswer(at: number, reachableMs: number, isKnownWhole?: (items: Items) => boolean): void {
    const { items, loaded, failure, isPartial } = this.delivery;
    const waitedMs = Math.min(at - this.waitingSince, reachableMs);
    const isLoaded = loaded && !failure;
    if (isLoaded) this.isWhole ||= waitedMs >= REQUEST_LIMIT_MS || (isKnownWhole?.(items) ?? false);

    const { state } = this.answer;
    const mayRecover = isLoaded || waitedMs < FAILURE_GRACE_MS;
    this.isBehind = SETTLED.includes(state) && !this.isWhole && failure !== state && mayRecover;

    if (this.isBehind) return;
    if (isLoaded) this.show(this.isWhole && !isPartial ? 'ready' : 'partial', items);
    else if (failure === 'failed' && items.length > 0 && state !== 'ready' && state !== 'failed') {
      // A list that broke off before it was ever whole.
      this.show('partial', items);
    } else if (failure) this.show(failure, []);
    else if (at - this.waitingSince >= FAILURE_GRACE_MS) this.show('failed', []);
  }

  /** The console reads a named object again every 30 s, and alerts are polled. */
  private canGoSilent(): boolean {
    const { name, kind } = this.answer.query;
    return this.isWhole && name === undefined && kind !== 'Alert';
  }

  private matchesAnswer(): boolean {
    const { loaded, failure } = this.delivery;
    const isRefusal = failure === 'forbidden' || failure === 'absent';
    return isRefusal ? failure === this.answer.state : this.answer.state === 'ready' && loaded && !failure;
  }

  private show(state: SourceState, delivered: Items): void {
    const { query, items: previous } = this.answer;
    const items =
      delivered === this.shownItems
        ? previous
        : reuseUnchanged(previous, delivered, (item) => keptFields(query.kind, item));
    this.shownItems = delivered;
    if (items !== previous || state !== this.answer.state) this.answer = { query, state, items };
  }
}
