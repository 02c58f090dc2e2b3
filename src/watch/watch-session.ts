import type { Query } from '../cluster/query';
import type { Snapshot } from '../cluster/snapshot';
import type { Reading } from './cluster-clock';
import { ClusterTracker, type Watch } from './cluster-tracker';
import type { ClusterView } from './cluster-view';
import type { Delivery } from './delivery';
import { startHeartbeat } from './heartbeat';

/** Each new view costs an assessment and a render, so changes are gathered for this long. */
const PUBLISH_INTERVAL_MS = 1_000;
/** Long enough to gather the answers to queries that were started together. */
const PROMPT_MS = 30;

export type Plan = (snapshot: Snapshot, now: number | null) => Query[];

export interface SessionState {
  view: ClusterView;
  watches: Watch[];
}

/** Runs a tracker in real time: reads the time, decides what to watch, and paces what it publishes. */
export class WatchSession {
  state: SessionState;

  private readonly tracker = new ClusterTracker(performance.now());
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** The view that the queries were last chosen for. */
  private planned: ClusterView | null = null;
  private isPromptDue = false;
  private publish: ((state: SessionState) => void) | null = null;

  constructor(private plan: Plan) {
    this.state = this.nextState();
  }

  /** Returns the function that stops it. */
  start(read: (signal: AbortSignal) => Promise<Reading>, publish: (state: SessionState) => void): () => void {
    this.publish = publish;
    this.schedule(PROMPT_MS);
    const stopHeartbeat = startHeartbeat(read, (reading) => {
      this.tracker.timeRead(reading, performance.now());
      if (this.state.view.now === null) this.hurry();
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
    this.hurry();
  }

  readonly receive = (watch: Watch, delivery: Delivery): void => {
    if (this.tracker.receive(watch, delivery, performance.now())) this.hurry();
  };

  private hurry(): void {
    if (!this.isPromptDue && this.publish) this.schedule(PROMPT_MS);
  }

  private schedule(delayMs: number): void {
    clearTimeout(this.timer);
    this.isPromptDue = delayMs === PROMPT_MS;
    this.timer = setTimeout(() => {
      this.schedule(PUBLISH_INTERVAL_MS);
      if (!document.hidden) this.refresh();
    }, delayMs);
  }

  private refresh(): void {
    const next = this.nextState();
    const ids = ({ watches }: SessionState): string => watches.map(({ id }) => id).join('\n');
    if (next.view === this.state.view && ids(next) === ids(this.state)) return;
    this.state = next;
    this.publish?.(next);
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
