import type { Outage } from './cluster-view';

/** One successful read of ClusterVersion. */
export interface Reading {
  /** The reply's Date header. */
  time: number;
  resourceVersion: string | undefined;
}

/** Less than the time between two reads, and far more than a working watch needs. */
const DELIVERY_LIMIT_MS = 10_000;
/** Watches that recover within this time from a hiccup of their own are not worth a warning. */
const CATCH_UP_LIMIT_MS = 35_000;
/** A browser slows down or drops the watches of a tab that is left unread for longer. */
const UNATTENDED_MS = 60_000;

/** The cluster's time, and whether the data on show is current. Every `at` is on the monotonic clock. */
export class ClusterClock {
  now: number | null = null;

  private cause: Outage['cause'] | null = null;
  /** A reading that waits for the watches to catch up. */
  private pending: { time: number; at: number } | null = null;
  /** The version that the watch has shown ever since a read found another. */
  private doubted: { version: string; since: number } | null = null;
  private reachableSince: number | null = null;
  private lastReadAt: number | null = null;

  constructor(private currentAt: number) {}

  reachableMs(at: number): number {
    return this.reachableSince === null || this.isUnattended(at) ? 0 : at - this.reachableSince;
  }

  readFailed(at: number): void {
    this.cause = 'unreachable';
    this.reachableSince = this.pending = this.doubted = null;
    this.lastReadAt = at;
  }

  /** Returns whether the watches may have missed something, and must all start again. */
  readSucceeded({ time, resourceVersion }: Reading, watchedVersion: string | undefined, at: number): boolean {
    const wasInterrupted = this.cause === 'unreachable' || this.isUnattended(at);
    const differs = !wasInterrupted && watchedVersion !== undefined && watchedVersion !== resourceVersion;
    const stuckSince = differs && this.doubted?.version === watchedVersion ? this.doubted.since : null;
    const isStale = stuckSince !== null && at - stuckSince >= DELIVERY_LIMIT_MS;

    this.lastReadAt = at;
    if (wasInterrupted || this.reachableSince === null) this.reachableSince = at;
    if (isStale || this.cause === 'unreachable') this.cause = 'stale';
    if (stuckSince !== null && !isStale) return false;

    this.doubted = differs && !isStale ? { version: watchedVersion, since: at } : null;
    this.pending = { time, at };
    return wasInterrupted || isStale;
  }

  /** Moves the time on, unless a watch is behind: findings must not come of time that passed unseen. */
  settle(isAnyWatchBehind: boolean, at: number): void {
    if (!this.pending) return;
    if (!isAnyWatchBehind || this.now === null) {
      this.now = this.pending.time;
      this.currentAt = this.pending.at;
      this.cause = this.pending = null;
    } else if (Math.min(at - this.currentAt, this.reachableMs(at)) >= CATCH_UP_LIMIT_MS) {
      this.cause = 'stale';
    }
  }

  outage(at: number): Outage | null {
    return this.cause && { cause: this.cause, ageMs: Math.round(at - this.currentAt) };
  }

  private isUnattended(at: number): boolean {
    return this.lastReadAt !== null && at - this.lastReadAt > UNATTENDED_MS;
  }
}
