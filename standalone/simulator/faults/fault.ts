import type { Holds } from '../plan/holds';
import type { Plan } from '../plan/plan';
import type { Scene } from '../scene/scene';
import type { Span } from '../spans';
import type { ClusterSpec, PoolSpec } from '../spec';

/** How soon a kind of fault may be warned of, and how soon it must be judged, in minutes from its start. */
export interface Grace {
  name: string;
  noWarningBefore: number;
  verdict: 'stuck' | 'slow';
  by: number;
}

export const GRACE = {
  impossibleDrain: { name: 'impossible-drain', noWarningBefore: 0, verdict: 'stuck', by: 5 },
  failure: { name: 'failed-node-or-pod', noWarningBefore: 2, verdict: 'stuck', by: 15 },
  waitingDrain: { name: 'waiting-drain', noWarningBefore: 5, verdict: 'stuck', by: 20 },
  unavailable: { name: 'unavailable-operator', noWarningBefore: 5, verdict: 'stuck', by: 20 },
  degraded: { name: 'degraded-operator', noWarningBefore: 10, verdict: 'stuck', by: 40 },
  notBack: { name: 'node-not-back', noWarningBefore: 20, verdict: 'stuck', by: 45 },
  safeguard: { name: 'safeguard', noWarningBefore: 5, verdict: 'stuck', by: 61 },
  silent: { name: 'silent-operator', noWarningBefore: 30, verdict: 'slow', by: 30 },
  silentNode: { name: 'silent-node', noWarningBefore: 30, verdict: 'slow', by: 46 },
  silentMachineConfig: { name: 'silent-machine-config', noWarningBefore: 90, verdict: 'slow', by: 90 },
} as const satisfies Record<string, Grace>;

/** The start minute of a problem that began about two days before the update. */
export const LONG_AGO = -3000;

/** A fault as applied to one particular update. */
export interface Injection {
  /** The minute from which it holds the update up. */
  start: number;
  holds: Holds;
  /** Leaves the fault's traces on the cluster, and returns the objects to blame as `Kind/name`. */
  show: (scene: Scene, span: Span) => string[];
}

export interface FaultDefinition {
  name: string;
  title: string;
  grace: Grace | null;
  /** Set if the fault affects just one operator or one pool, so that it can be paired with a fault in another. */
  within?: 'operator' | 'pool' | 'worker-pool';
  /** Whether it is there before the update is requested, so that a check at minute 0 can find it. */
  preexisting?: boolean;
  /** Minutes after which it clears with nobody's help. */
  clearsAfter?: number;
  /** Changes the spec into that of a cluster on which this fault can happen. */
  requires?(spec: ClusterSpec): ClusterSpec;
  /** Picks what to break, given the plan of the healthy update. `at`, from 0 to 1, chooses among the candidates. */
  inject(healthy: Plan, at: number): Injection;
}

export const withPools =
  (change: Partial<PoolSpec>) =>
  (spec: ClusterSpec): ClusterSpec => ({
    ...spec,
    pools: (spec.pools ?? [{ name: 'worker', nodes: 6 }]).map((pool) => ({ ...pool, ...change })),
  });
