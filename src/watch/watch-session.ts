import { NODES } from '../cluster/queries';
import { type Query, read, type Snapshot } from '../cluster/snapshot';
import { sameItems } from '../shared/ordering';
import { ClusterTracker, type ClusterView, type Watch } from './cluster-tracker';
import type { FetchResult } from './fetch-result';
import { pollTime } from './poll-time';
import { RequestQueue } from './request-queue';
import type { readQuery, readTime } from './requests';

/** Each new view costs an assessment and a render, so changes are gathered for this long. */
const INTERVAL_MS = 1_250;
/** Long enough to gather the answers to queries that were started together. */
const SOON_MS = 30;
const LARGE_CLUSTER_NODES = 500;

/** All the queries that are wanted, most important first. */
export type Plan = (snapshot: Snapshot, now: number | null) => Query[];

interface Api {
  readTime: typeof readTime;
  readQuery: typeof readQuery;
}

interface SessionState {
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
  start(api: Api, publish: (state: SessionState) => void): () => void {
    const queue = new RequestQueue(this.tracker, api.readQuery, () => this.onFirstAnswer());
    this.running = { queue, publish };
    this.schedule(SOON_MS);
    const stopPolling = pollTime(api.readTime, (response) => {
      this.tracker.isPageHidden = document.hidden;
      this.tracker.receiveTime(response, performance.now());
      queue.sendDue();
      // In a hidden page, the session's own timer may run only once a minute.
      if (!response || this.state.view.now === null || document.hidden) this.refreshSoon();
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

  readonly receive = (watch: Watch, delivery: FetchResult): void => {
    if (this.tracker.receive(watch, delivery, performance.now())) this.onFirstAnswer();
    if (this.isGathering || this.isDueSoon || !this.running || !isLarge(this.state.view)) return;
    // Start the interval at the first change. It then covers one more of the console's batches, at the same worst delay.
    this.isGathering = true;
    this.schedule(INTERVAL_MS);
  };

  /** On a large cluster there are always new queries, so their first answers wait for the usual interval. */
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
    const ids = ({ watches }: SessionState): string[] => watches.map(({ id }) => id).sort();
    if (next.view === this.state.view && sameItems(ids(next), ids(this.state))) return;
    this.state = next;
    // In a task of its own, so that input need not wait for both the plan and the render.
    setTimeout(() => this.running?.publish(next));
  }

  private nextState(): SessionState {
    const at = performance.now();
    let view = this.tracker.viewAt(at);
    if (view.snapshot !== this.planned?.snapshot || view.now !== this.planned.now) {
      this.planned = view;
      try {
        this.tracker.follow(this.plan(view.snapshot, view.now), at);
      } catch (error) {
        // The current watches go on. Thrown from a timer, the error would silently freeze the page.
        console.error('Update Status could not choose what to read.', error);
      }
      // A large cluster's evidence is read once for both the plan and the page. New queries join the next view.
      if (this.isAwaited || !isLarge(view)) view = this.tracker.viewAt(at);
    }
    return { view, watches: this.tracker.watches };
  }
}
