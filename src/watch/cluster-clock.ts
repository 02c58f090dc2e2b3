import type { Outage } from '../cluster/snapshot';

/** One moment on two clocks. */
export interface Moment {
  /** The browser's monotonic clock. */
  at: number;
  /** The cluster's time at its last read. */
  time: number;
}

/** The two clocks drift apart when a laptop sleeps, or when the preview's simulation jumps. */
export const elapsedMs = (from: Moment, to: Moment): number =>
  Math.max(to.at - from.at, Math.abs(to.time - from.time));

/** A watch gets this long, plus the time to deliver, to recover from an error before the page warns. */
const RECOVERY_MS = 25_000;
/** A hidden page's timers still run once a minute. After a longer gap, the page was suspended. */
const SUSPENDED_MS = 150_000;

/** The cluster's time, and whether the data on show is current. */
export class ClusterClock {
  /** The time to judge by, which never runs ahead of what the watches are known to have seen. */
  now: number | null = null;
  /** The last successful read. */
  lastRead: Moment | null = null;

  private cause: Outage['cause'] | null = null;
  private reachableSince: number | null = null;
  private lastAttemptAt: number | null = null;

  constructor(private currentAt: number) {}

  isReachable(at: number): boolean {
    return this.reachableSince !== null && !this.wasSuspended(at);
  }

  /** For how long the API server has been seen to answer without a break. */
  reachableMs(at: number): number {
    return this.isReachable(at) ? at - (this.reachableSince ?? at) : 0;
  }

  readFailed(at: number): void {
    this.cause = 'unreachable';
    this.reachableSince = null;
    this.lastAttemptAt = at;
  }

  /** Returns whether the watches may have missed something, and must all start again. */
  readSucceeded(read: Moment): boolean {
    const wasInterrupted = this.cause === 'unreachable' || this.wasSuspended(read.at);
    if (wasInterrupted || this.reachableSince === null) this.reachableSince = read.at;
    if (this.cause === 'unreachable') this.cause = 'stale';
    this.lastRead = read;
    this.lastAttemptAt = read.at;
    return wasInterrupted;
  }

  /** A watch has missed changes, at some point after it was last known to be current. */
  markStale(lastCurrentAt: number): void {
    this.cause ??= 'stale';
    this.currentAt = Math.min(this.currentAt, lastCurrentAt);
  }

  /** Moves the time on to the last read, but not past the limit, so that no wait looks long only because a watch is behind. */
  advance(limit: number, at: number, deliveryLimitMs: number): void {
    const read = this.lastRead;
    if (!read || this.cause === 'unreachable') return;
    if (this.now === null || limit >= read.time) {
      this.now = read.time;
      this.currentAt = read.at;
      this.cause = null;
    } else if (limit > this.now) {
      this.now = limit;
      this.currentAt = read.at;
    } else if (Math.min(at - this.currentAt, this.reachableMs(at)) >= RECOVERY_MS + deliveryLimitMs) {
      this.cause = 'stale';
    }
  }

  outage(at: number): Outage | null {
    return this.cause && { cause: this.cause, ageMs: Math.round(at - this.currentAt) };
  }

  private wasSuspended(at: number): boolean {
    return this.lastAttemptAt !== null && at - this.lastAttemptAt > SUSPENDED_MS;
  }
}
