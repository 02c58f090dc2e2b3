import type { SnapshotEntry } from '../cluster/snapshot';
import { elapsedMs, type Moment } from './cluster-clock';
import { type FetchResult, reuseUnchanged, stateOf } from './fetch-result';
import { isListOnly } from './watch-limit';

const REFRESH_MS = 30_000;
const LIST_ONLY_REFRESH_MS = 300_000;

/** A query that has no watch, and is read by a request from time to time. */
export class ListedQuery {
  /** Null until it has been read, and again once an outage has outdated the answer. */
  private lastRead: Moment | null;
  private hasFailed = false;

  constructor(
    /** Keeps its identity, and so do its items, until it changes. */
    public answer: SnapshotEntry,
    /** When the answer was last known to be current, if it comes from a watch. */
    lastCurrent: Moment,
  ) {
    this.lastRead = answer.state === 'loading' || answer.state === 'partial' ? null : lastCurrent;
  }

  get isUnread(): boolean {
    return this.lastRead === null;
  }

  /** The latest time at which the answer may be judged. */
  get timeLimit(): number {
    return this.isUnread && this.answer.state !== 'loading' ? -Infinity : Infinity;
  }

  /** The answer's age, in units of its refresh interval. */
  relativeAge(moment: Moment): number {
    const isRare = isListOnly(this.answer.query) && !this.hasFailed;
    return elapsedMs(this.lastRead ?? moment, moment) / (isRare ? LIST_ONLY_REFRESH_MS : REFRESH_MS);
  }

  restart(): void {
    if (!isListOnly(this.answer.query) || this.hasFailed) this.lastRead = null;
  }

  receive(result: FetchResult, moment: Moment): void {
    const { items: arrived, failure } = result;
    // API servers restart during an update, so a good answer outlasts one failed request.
    const keepsAnswer = failure === 'failed' && !this.hasFailed && !this.isUnread;
    this.hasFailed = failure === 'failed';
    this.lastRead = moment;
    if (keepsAnswer) return;

    const { query, items: previous } = this.answer;
    const state = stateOf(result);
    const items = reuseUnchanged(previous, arrived);
    if (items !== previous || state !== this.answer.state) this.answer = { query, state, items };
  }
}
