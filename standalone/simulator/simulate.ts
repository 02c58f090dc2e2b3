import type { ClusterObject } from '../../src/cluster/objects';
import type { ObjectList, Query } from '../../src/cluster/snapshot';
import type { ClusterReader } from '../cluster-reader';
import { Catalog } from './catalog';
import { faultNamed } from './faults';
import type { Injection } from './faults/fault';
import { addHazard } from './faults/hazards';
import { nodePoolRollout } from './node-pool-rollout';
import { tracksOf } from './objects/tracks';
import type { Plan } from './plan/plan';
import { planUpdate } from './plan/plan-update';
import { addOperatorNoise } from './scene/operator-noise';
import { named } from './scene/scene';
import { setScene } from './scene/set-scene';
import { ascending, latest, NEVER, type Span } from './spans';
import { type ClusterSpec, type FaultSpec, settingsOf } from './spec';

export type { ClusterSpec } from './spec';

/** Minutes; null for one that this update never reaches. */
export type Milestones = Record<
  'requested' | 'accepted' | 'poolsTargeted' | 'controlPlaneDone' | 'finished',
  number | null
>;

/** A cluster as a function of time. Minute 0 is just before the request, and minutes may be fractional. */
export interface Simulation {
  /** Its length: to the end of the update, or well past the stall. */
  minutes: number;
  milestones: Milestones;
  /** The minute from which the first fault holds the update up. */
  faultStart: number | null;
  /** The minute at which it clears. */
  faultEnd: number | null;
  /**
   * The minute from which no node is marked as failed any more. A node keeps that mark until it finishes its
   * update.
   */
  recovered: number | null;
  /** What the finding of the first fault or hazard ought to list, as `Kind/name`. */
  culprits: string[];
  /** When each Operator, pool and node really was at work, as `Kind/name`, and when each pool was paused. */
  truth: { work: Map<string, Span>; pauses: Map<string, Span[]> };
  /** The cluster's time in milliseconds. */
  timeAt(minute: number): number;
  /** An object that has not changed is the same object in every call, so do not modify it. */
  objectsAt(minute: number): ClusterObject[];
  answerAt(query: Query, minute: number): ObjectList;
  /** A reader for which time stands still. */
  readerAt(minute: number): ClusterReader;
}

const QUIET_TAIL = 5;
const STALLED_TAIL = 120;
const IDLE_MINUTES = 60;

const orNull = (minute = NEVER): number | null => (minute === NEVER ? null : minute);

function narrowed(plan: Plan, on: string): Plan {
  const pools = plan.pools.filter(({ name }) => name === on);
  return pools.length > 0 ? { ...plan, pools } : { ...plan, operators: [named(plan.operators, on)] };
}

function aim(healthy: Plan, { name, at = 0.5, on, lasts }: FaultSpec): Injection & Span {
  const fault = faultNamed(name);
  if (!(at >= 0 && at <= 1)) throw new Error(`fault.at must be from 0 to 1, not ${at}`);
  if (lasts !== undefined && !(lasts > 0)) throw new Error(`fault.lasts must be above 0, not ${lasts}`);
  const injection = fault.inject(on === undefined ? healthy : narrowed(healthy, on), at);
  return {
    ...injection,
    from: injection.start,
    until: injection.start + (lasts ?? fault.clearsAfter ?? NEVER),
  };
}

function lengthOf(plan: Plan, faults: readonly Span[]): number {
  if (plan.requested === NEVER) return IDLE_MINUTES;
  const ends = [plan.finished, plan.controlPlaneDone, ...plan.nodes.map(({ done }) => done)];
  const faultEnds = faults.map(({ from, until }) => (until === NEVER ? from + STALLED_TAIL : until));
  const lastMove = ascending([0, ...ends]).at(-1) ?? 0;
  return Math.ceil(
    Math.max(lastMove + (plan.finished === NEVER ? IDLE_MINUTES / 2 : 0), ...faultEnds) + QUIET_TAIL,
  );
}

function workOf({ operators, pools, nodes }: Plan): [string, Span][] {
  return [
    ...operators.flatMap(({ name, runs }) =>
      runs.map((run): [string, Span] => [`ClusterOperator/${name}`, { from: run.reached, until: run.done }]),
    ),
    ...pools.map(({ name, targeted, done }): [string, Span] => [
      `Pool/${name}`,
      { from: targeted, until: done },
    ]),
    ...nodes.map(({ name, started, done }): [string, Span] => [
      `Node/${name}`,
      { from: started, until: done },
    ]),
  ];
}

export function simulate(spec: ClusterSpec): Simulation {
  const settings = settingsOf(spec);
  const healthy = planUpdate(settings);
  const injections = [spec.fault ?? [], spec.otherFaults ?? []].flat().map((fault) => aim(healthy, fault));
  const plan = injections.length > 0 ? planUpdate(settings, injections) : healthy;
  const scene = setScene(plan);
  const [culprits] = [
    ...injections.map(({ show, from, until }) => show(scene, { from, until })),
    ...(spec.hazards ?? []).map((name) => addHazard(scene, name)),
  ];
  addOperatorNoise(scene);
  const nodePool = spec.nodePool && nodePoolRollout(scene, spec.nodePool);
  const catalog = new Catalog(scene, [...tracksOf(scene), ...(nodePool?.tracks ?? [])]);
  const { timeAt } = scene.clock;
  return {
    minutes: lengthOf(plan, injections),
    milestones: {
      requested: orNull(plan.requested),
      accepted: orNull(plan.targets[0] && Math.max(plan.targets[0].accepted, 0)),
      poolsTargeted: orNull(plan.poolsTargeted),
      controlPlaneDone: orNull(plan.controlPlaneDone),
      finished: orNull(nodePool?.finished ?? plan.finished),
    },
    faultStart: orNull(injections[0]?.from ?? nodePool?.blockedFrom),
    faultEnd: orNull(injections[0]?.until),
    culprits: culprits ?? nodePool?.culprits ?? [],
    recovered: orNull(
      latest(
        plan.nodes.flatMap(({ failures }) => failures.map(({ until }) => until)),
        injections[0]?.until ?? NEVER,
      ),
    ),
    truth: {
      work: new Map([...workOf(plan), ...(nodePool?.work ?? [])]),
      pauses: new Map(plan.pools.map(({ name, pauses }) => [name, pauses])),
    },
    timeAt,
    objectsAt: (minute) => catalog.objectsAt(minute),
    answerAt: (query, minute) => catalog.list(query, minute),
    readerAt: (minute) => ({
      now: () => Promise.resolve(timeAt(minute)),
      list: (query) => Promise.resolve(catalog.list(query, minute)),
      watch(query, onChange, signal) {
        if (!signal.aborted) onChange({ type: 'LISTED', source: catalog.list(query, minute) });
      },
    }),
  };
}
