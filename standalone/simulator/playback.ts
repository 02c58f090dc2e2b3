import type { ClusterObject } from '../../src/cluster/objects';
import type { ObjectList, Query } from '../../src/cluster/snapshot';
import type { Change, ClusterReader, LogReply, LogRequest } from '../cluster-reader';
import { podLogAt } from './pod-log';
import type { Simulation } from './simulate';

interface Watch {
  query: Query;
  onChange(change: Change): void;
  /** What the watcher has been told so far. */
  source: ObjectList;
}

export interface PlaybackOptions {
  minute?: number;
  speed?: number;
  paused?: boolean;
}

const TICK_MS = 100;

const uidOf = ({ metadata }: ClusterObject): string | undefined => metadata.uid;

/** Deletions come first, since a pod may be made again under the same name. */
function changesBetween(before: readonly ClusterObject[], now: readonly ClusterObject[]): Change[] {
  if (before.length === now.length && before.every((object, index) => object === now[index])) return [];
  const remaining = new Map(before.map((object) => [uidOf(object), object]));
  const changes: Change[] = [];
  for (const object of now) {
    const previous = remaining.get(uidOf(object));
    remaining.delete(uidOf(object));
    if (previous !== object) changes.push({ type: previous ? 'MODIFIED' : 'ADDED', object });
  }
  return [...Array.from(remaining.values(), (object): Change => ({ type: 'DELETED', object })), ...changes];
}

/** A simulation that runs, as a cluster to read. It stops at its last minute. */
export class Playback implements ClusterReader {
  private position = 0;
  private rate = 1;
  private stopped: boolean;
  private lastTick = performance.now();
  private readonly watches = new Set<Watch>();
  private readonly timer = setInterval(() => this.advance(), TICK_MS).unref();

  constructor(
    private simulation: Simulation,
    { minute = 0, speed = 30, paused = false }: PlaybackOptions = {},
  ) {
    this.stopped = paused;
    this.setSpeed(speed);
    this.seek(minute);
  }

  get minute(): number {
    return this.position;
  }

  get minutes(): number {
    return this.simulation.minutes;
  }

  /** Simulated seconds per real second. */
  get speed(): number {
    return this.rate;
  }

  get paused(): boolean {
    return this.stopped;
  }

  seek(minute: number): void {
    this.moveTo(minute);
    for (const watch of [...this.watches]) this.catchUp(watch);
  }

  setSpeed(speed: number): void {
    if (!Number.isFinite(speed) || speed < 0)
      throw new RangeError(`The speed must be 0 or more, not ${speed}`);
    this.rate = speed;
  }

  setPaused(paused: boolean): void {
    this.stopped = paused;
  }

  /** Switches to another cluster. Open watches are listed again. */
  load(simulation: Simulation, minute = 0): void {
    this.moveTo(minute, simulation);
    this.simulation = simulation;
    for (const watch of [...this.watches]) this.relist(watch);
  }

  close(): void {
    clearInterval(this.timer);
    this.watches.clear();
  }

  now(): Promise<number> {
    return Promise.resolve(this.simulation.timeAt(this.position));
  }

  list(query: Query): Promise<ObjectList> {
    return Promise.resolve(this.simulation.answerAt(query, this.position));
  }

  log(request: LogRequest): Promise<LogReply> {
    return Promise.resolve(podLogAt(this.simulation, this.position, request));
  }

  watch(query: Query, onChange: (change: Change) => void, signal: AbortSignal): void {
    if (signal.aborted) return;
    const watch: Watch = {
      query,
      source: { state: 'loading', items: [] },
      onChange: (change) => {
        if (this.watches.has(watch)) onChange(change);
      },
    };
    this.watches.add(watch);
    signal.addEventListener('abort', () => this.watches.delete(watch), { once: true });
    this.relist(watch);
  }

  private moveTo(minute: number, { minutes } = this.simulation): void {
    if (Number.isNaN(minute)) throw new RangeError('The minute must be a number');
    this.position = Math.min(Math.max(minute, 0), minutes);
    this.lastTick = performance.now();
  }

  private advance(): void {
    const elapsed = (performance.now() - this.lastTick) / 60_000;
    if (this.stopped || this.position === this.minutes) this.lastTick = performance.now();
    else this.seek(this.position + elapsed * this.rate);
  }

  private relist(watch: Watch): void {
    watch.source = this.simulation.answerAt(watch.query, this.position);
    watch.onChange({ type: 'LISTED', source: watch.source });
  }

  private catchUp(watch: Watch): void {
    const source = this.simulation.answerAt(watch.query, this.position);
    if (source.state !== watch.source.state) return this.relist(watch);
    const changes = changesBetween(watch.source.items, source.items);
    watch.source = source;
    for (const change of changes) watch.onChange(change);
  }
}
