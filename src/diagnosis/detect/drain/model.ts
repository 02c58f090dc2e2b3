// What a rehearsal of the drains is given, and what it finds.
import type { Pod, PodDisruptionBudget } from '../../../cluster/objects';
import type { QuotaRefusal } from '../../../cluster/quota';
import type { Resource } from '../../../cluster/resource';
import type { PodRequest, Webhook } from '../webhook/configurations';
import type { Layout, NoNode } from './scheduler';

/** A webhook that fails closed, and the pods that answer for it. */
export interface Gate {
  webhook: Webhook;
  backends: readonly Pod[];
  intercepts: (pod: Pod, request: PodRequest) => boolean;
}

/** Why a replacement does not run, or a pod cannot be evicted. */
export type Obstacle =
  | NoNode
  | QuotaRefusal
  | { type: 'no-controller' }
  | { type: 'earlier-replica'; name: string }
  | { type: 'webhook'; gate: Gate };

export interface Allowance {
  budget: PodDisruptionBudget;
  pods: readonly Pod[];
  /** How many of them may be away at once. */
  evictions: number;
}

export interface Rollout {
  /** In the controller's order. */
  queue: readonly string[];
  atOnce: number;
}

export interface Workloads extends Layout {
  /** They stay cordoned throughout. */
  closed: readonly string[];
  allowanceOf: ReadonlyMap<Pod, Allowance>;
  /** They are not ready and will not be, so a budget neither counts nor keeps them. */
  unwell: ReadonlySet<Pod>;
  gates: readonly Gate[];
  /** What keeps a pod from being created again, once these others of its namespace are gone too. */
  refusalOf: (pod: Pod, gone: () => Pod[]) => Obstacle | undefined;
}

export interface Block {
  /** The webhook's configuration where one is down, and else the budget. */
  cause: Resource;
  node: string;
  /** The one that cannot leave. */
  pod: Pod;
  obstacle: Obstacle;
  /** Undefined where the webhook refuses the eviction itself. */
  allowance?: Allowance;
  /** The pod whose replacement the budget waits for. */
  awaited?: Pod;
  /** What it waits for does not run again even once every node is back. */
  isLasting?: boolean;
  /** How many more evictions the budget would have had to allow. */
  shortfall?: number;
}
