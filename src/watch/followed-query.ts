import type { ClusterObject } from '../cluster/objects';
import { type Query, queryKey } from '../cluster/query';
import type { Answer, SourceState } from '../cluster/snapshot';
import { type Delivery, NOTHING_YET } from './delivery';
import { PAGE_SIZE } from './watch-resource';

/** How long a watch may fail or stay silent, while the API server answers, before that is believed. */
export const PATIENCE_MS = 30_000;
/** The API server ends any request within a minute, so by then a next page has come or failed. */
export const REQUEST_LIMIT_MS = 60_000;
const RETRY_MS = 5_000;

const SETTLED: readonly SourceState[] = ['ready', 'forbidden', 'absent'];

const endsOnPage = ({ length }: readonly unknown[]): boolean => length > 0 && length % PAGE_SIZE === 0;

const sameItems = (a: readonly ClusterObject[], b: readonly ClusterObject[]): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

export interface Circumstances {
  at: number;
  /** For how long the API server has been seen to answer without a break. */
  reachableMs: number;
  /** Whether something else, such as the pools' node counts, shows that no page is left to come. */
  isKnownWhole?: (items: readonly ClusterObject[]) => boolean;
}

/** Turns what the console's hook delivers for one query into an answer that can be relied on. */
export class FollowedQuery {
  /** Keeps its identity, and so do its items, until it changes. */
  answer: Answer;
  /** The answer is the last good one, kept while the watch recovers. */
  isBehind = false;

  private attempt = 0;
  private delivery = NOTHING_YET;
  private isWhole = false;
  private waitingSince: number;

  constructor(
    readonly query: Query,
    private startedAt: number,
  ) {
    this.answer = { query, state: 'loading', items: [] };
    this.waitingSince = startedAt;
  }

  /** Changes whenever the watch is to be started afresh, as also when a query is dropped and soon wanted again. */
  get watchId(): string {
    return `${queryKey(this.query)}#${this.startedAt}#${this.attempt}`;
  }

  receive(next: Delivery, at: number): void {
    const previous = this.delivery;
    const grewBy = next.items.length - previous.items.length;
    const isSound = next.loaded && !next.failure;
    // The console opens a list's watch after its last page, so a change in place proves the list whole.
    const changedInPlace =
      previous.loaded && !previous.failure && grewBy === 0 && !sameItems(previous.items, next.items);
    this.isWhole = isSound && (!endsOnPage(next.items) || changedInPlace || (this.isWhole && grewBy >= 0));
    if (isSound || this.isCurrent()) this.waitingSince = at;
    this.delivery = next;
  }

  restart(at: number): void {
    this.receive(NOTHING_YET, at);
    this.startedAt = at;
    this.attempt += 1;
  }

  /** The console retries a list by itself, but keeps a named object's error and never times a request out. */
  needsRestart(at: number): boolean {
    const { loaded, failure } = this.delivery;
    if (!failure) return !loaded && at - this.startedAt >= REQUEST_LIMIT_MS;
    return this.query.name !== undefined && !this.isCurrent() && at - this.startedAt >= RETRY_MS;
  }

  settle({ at, reachableMs, isKnownWhole }: Circumstances): void {
    const { items, loaded, failure } = this.delivery;
    const waitedMs = Math.min(at - this.waitingSince, reachableMs);
    const isArriving = loaded && !failure;
    if (isArriving) this.isWhole ||= waitedMs >= REQUEST_LIMIT_MS || (isKnownWhole?.(items) ?? false);

    const { state } = this.answer;
    this.isBehind =
      SETTLED.includes(state) && !this.isWhole && failure !== state && (isArriving || waitedMs < PATIENCE_MS);

    if (this.isBehind) return;
    if (isArriving) this.show(this.isWhole ? 'ready' : 'partial', items);
    else if (failure === 'failed' && items.length > 0 && state !== 'ready' && state !== 'failed') {
      // A list that broke off before it was ever whole.
      this.show('partial', items);
    } else if (failure) this.show(failure, []);
    else if (at - this.waitingSince >= PATIENCE_MS) this.show('failed', []);
  }

  private isCurrent(): boolean {
    const { failure } = this.delivery;
    const isRefusal = failure === 'forbidden' || failure === 'absent';
    return isRefusal
      ? failure === this.answer.state
      : this.answer.state === 'ready' && this.delivery.loaded && !failure;
  }

  private show(state: SourceState, items: readonly ClusterObject[]): void {
    const isUnchanged = sameItems(this.answer.items, items);
    if (isUnchanged && state === this.answer.state) return;
    this.answer = { query: this.query, state, items: isUnchanged ? this.answer.items : items };
  }
}
