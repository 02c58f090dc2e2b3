import { NODES } from '../cluster/queries';
import type { Query } from '../cluster/query';
import { read, type Snapshot } from '../cluster/snapshot';
import { ClusterTracker, type Watch } from './cluster-tracker';
import type { ClusterView } from './cluster-view';
import type { Delivery } from './delivery';
import { pollTime, type ReadTime } from './poll-time';
import { type ReadQuery, RequestQueue } from './request-queue';

/** Each new view costs an assessment and a render, so changes are gathered for this long. */
const INTERVAL_MS = 1_250;
/** Long enough to gather the answers to queries that were started together. */
const SOON_MS = 30;
const LARGE_CLUSTER_NODES = 500;

/** All the queries that are wanted, most important first. */
export type Plan = (snapshot: Snapshot, now: number | null) => Query[];

export interface SessionState {
  view: ClusterView;
  watches: Watch[];
}

const isLarge = ({ snapshot }: ClusterView): boolean =>
  read(snapshot, NODES).items.length >= LARGE_CLUSTER_NODES;

const isLoading = ({ snapshot, now }: ClusterView): boolean =>
  now === null || [...snapshot.values()].some(({ state }) => state === 'loading' || state === 'partial');

/** Runs a tracker in real time: reads the time, decides what to read, and paces what it publishes. */
export class WatchSession {
  state: SessionState;

  private readonly tracker = new ClusterTracker(performance.now());
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The view that the queries were last chosen for. */
  private planned: ClusterView | null = null;
  private isDueSoon = false;
  private isGathering = false;
  /** The page or a drawer has just opened, and still lacks answers. */
  private isAwaited = true;
  private running: { queue: RequestQueue; publish: (state: SessionState) => void } | null = null;

  constructor(private plan: Plan) {
    this.state = this.nextState();
  }

  /** Returns the function that stops it. */
  start(
    { readTime, readQuery }: { readTime: ReadTime; readQuery: ReadQuery },
    publish: (state: SessionState) => void,
  ): () => void {
    const queue = new RequestQueue(this.tracker, readQuery, () => this.onFirstAnswer());
    this.running = { queue, publish };
    this.schedule(SOON_MS);
    const stopPolling = pollTime(readTime, (reading) => {
      this.tracker.isPageHidden = document.hidden;
      this.tracker.receiveTime(reading, performance.now());
      queue.sendDue();
      // In a hidden page, the session's own timer may run only once a minute.
      if (!reading || this.state.view.now === null || document.hidden) this.refreshSoon();
    });
    return () => {
      stopPolling();
      queue.stop();
      clearTimeout(this.timer);
      this.running = null;
    };
  }

  setPlan(plan: Plan): void {
    if (plan === this.plan) return;
    this.plan = plan;
    this.planned = null;
    this.isAwaited = true;
    this.refreshSoon();
  }

  readonly receive = (watch: Watch, delivery: Delivery): void => {
    if (this.tracker.receive(watch, delivery, performance.now())) this.onFirstAnswer();
    if (this.isGathering || this.isDueSoon || !this.running || !isLarge(this.state.view)) return;
    // Counted from the first change, the interval takes in one more of the console's batches for the same worst delay.
    this.isGathering = true;
    this.schedule(INTERVAL_MS);
  };

  /** On a large cluster some node always calls for new evidence, which must not set the pace. */
  private onFirstAnswer(): void {
    if (this.isAwaited || !isLarge(this.state.view)) this.refreshSoon();
  }

  private refreshSoon(): void {
    if (!this.isDueSoon && this.running) this.schedule(SOON_MS);
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.isDueSoon = delayMs === SOON_MS;
    this.timer = setTimeout(() => {
      this.schedule(INTERVAL_MS);
      this.refresh();
    }, delayMs);
  }

  private refresh(): void {
    this.isGathering = false;
    const next = this.nextState();
    this.running?.queue.sendDue();
    this.isAwaited &&= isLoading(next.view);
    const ids = ({ watches }: SessionState): string =>
      watches
        .map(({ id }) => id)
        .sort()
        .join('\n');
    if (next.view === this.state.view && ids(next) === ids(this.state)) return;
    this.state = next;
    // In a task of its own, so that input need not wait for both the plan and the render.
    setTimeout(() => this.running?.publish(next));
  }

  private followPlan(view: ClusterView, at: number): void {
    this.planned = view;
    try {
      this.tracker.follow(this.plan(view.snapshot, view.now), at);
    } catch (error) {
      // The watches so far go on. Thrown from a timer, this would freeze the page with no word of it.
      console.error('Update Status could not choose what to read.', error);
    }
  }

  private nextState(): SessionState {
    const at = performance.now();
    let view = this.tracker.viewAt(at);
    if (view.snapshot !== this.planned?.snapshot || view.now !== this.planned.now) {
      this.followPlan(view, at);
      view = this.tracker.viewAt(at);
    }
    return { view, watches: this.tracker.watches };
  }
}
