import { NODES } from '../cluster/queries';
import type { Query } from '../cluster/query';
import { read, type Snapshot } from '../cluster/snapshot';
import type { Reading } from './cluster-clock';
import { ClusterTracker, type Watch } from './cluster-tracker';
import type { ClusterView } from './cluster-view';
import type { Delivery } from './delivery';
import { startHeartbeat } from './heartbeat';

/** Each new view costs an assessment and a render, so changes are gathered for a time that grows with that cost. */
const INTERVAL_MS = { least: 1_000, most: 8_000 };
const NODES_PER_SECOND = 250;
/** Long enough to gather the answers to queries that were started together. */
const PROMPT_MS = 30;

export type Plan = (snapshot: Snapshot, now: number | null) => Query[];

export interface SessionState {
  view: ClusterView;
  watches: Watch[];
}

function intervalFor({ snapshot, outage }: ClusterView): number {
  const { least, most } = INTERVAL_MS;
  const seconds = Math.floor(read(snapshot, NODES).items.length / NODES_PER_SECOND);
  return outage ? least : Math.min(most, Math.max(least, seconds * 1_000));
}

const isLoading = ({ snapshot, now }: ClusterView): boolean =>
  now === null || [...snapshot.values()].some(({ state }) => state === 'loading' || state === 'partial');

/** Runs a tracker in real time: reads the time, decides what to watch, and paces what it publishes. */
export class WatchSession {
  state: SessionState;

  private readonly tracker = new ClusterTracker(performance.now());
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The view that the queries were last chosen for. */
  private planned: ClusterView | null = null;
  private isPromptDue = false;
  /** The page or a drawer has just opened, and still lacks answers. */
  private isAwaited = true;
  private publish: ((state: SessionState) => void) | null = null;

  constructor(private plan: Plan) {
    this.state = this.nextState();
  }

  /** Returns the function that stops it. */
  start(
    readTime: (signal: AbortSignal) => Promise<Reading>,
    publish: (state: SessionState) => void,
  ): () => void {
    this.publish = publish;
    this.schedule(PROMPT_MS);
    const stopHeartbeat = startHeartbeat(readTime, (reading) => {
      this.tracker.timeRead(reading, performance.now());
      if (!reading || this.state.view.now === null) this.hurry();
    });
    return () => {
      stopHeartbeat();
      clearTimeout(this.timer);
      this.publish = null;
    };
  }

  setPlan(plan: Plan): void {
    if (plan === this.plan) return;
    this.plan = plan;
    this.planned = null;
    this.isAwaited = true;
    this.hurry();
  }

  readonly receive = (watch: Watch, delivery: Delivery): void => {
    const isFirstAnswer = this.tracker.receive(watch, delivery, performance.now());
    // On a large cluster some node always calls for new evidence, which must not set the pace.
    const isCheap = intervalFor(this.state.view) === INTERVAL_MS.least;
    if (isFirstAnswer && (this.isAwaited || isCheap)) this.hurry();
  };

  private hurry(): void {
    if (!this.isPromptDue && this.publish) this.schedule(PROMPT_MS);
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.isPromptDue = delayMs === PROMPT_MS;
    this.timer = setTimeout(() => {
      this.schedule(intervalFor(this.state.view));
      if (!document.hidden) this.refresh();
    }, delayMs);
  }

  private refresh(): void {
    const next = this.nextState();
    this.isAwaited &&= isLoading(next.view);
    const ids = ({ watches }: SessionState): string => watches.map(({ id }) => id).join('\n');
    if (next.view === this.state.view && ids(next) === ids(this.state)) return;
    this.state = next;
    // In a task of its own, so that input need not wait for both the plan and the render.
    setTimeout(() => this.publish?.(next));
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
