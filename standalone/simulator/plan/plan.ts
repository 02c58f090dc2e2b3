// When everything happens, in minutes. A step that is never reached is at NEVER.
import type { Clock } from '../clock';
import type { Random } from '../random';
import type { SimulatedRelease } from '../releases';
import type { Episode, Span } from '../spans';
import type { PoolSpec, Settings } from '../spec';
import type { PayloadOperator } from './payload';

/** One target of the version operator. A retarget makes a second. */
export interface Target {
  release: SimulatedRelease;
  requested: number;
  accepted: number;
}

/** One operator's move to one target. */
export interface Run {
  release: SimulatedRelease;
  reached: number;
  deployed: number;
  /** How long it takes when nothing holds it. */
  minutes: number;
  done: number;
}

export interface OperatorPlan extends PayloadOperator {
  runs: Run[];
  progressing: Episode[];
  degraded: Episode[];
  unavailable: Episode[];
  notUpgradeable: Episode[];
  /** When it finished the update before this one. */
  settled: number;
}

/** Annotations and taints that another controller puts on a node or pool for a while. */
export interface Mark extends Span {
  annotations?: Record<string, string>;
  taints?: { key: string; effect: string }[];
}

interface NodeSteps {
  started: number;
  cordoned: number;
  drained: number;
  rebooted: number;
  back: number;
  uncordoning: number;
  done: number;
}

export interface NodePlan extends NodeSteps {
  name: string;
  roles: string[];
  zone: string;
  windows: boolean;
  rhel?: boolean;
  joined: number;
  /** When it finished the update before this one. */
  settled: number;
  /** Set where the drain has to wait for a replica to start on another node. */
  replicaWait?: { minutes: number; refuge: NodePlan };
  cordons: Span[];
  notReady: Span[];
  diskPressure: Span[];
  marks: Mark[];
  /** The reason is the node's state: Degraded or Unreconcilable. */
  failures: Episode[];
  /** While it matches two custom pools, and so belongs to none. */
  disowned: Span[];
}

export interface PoolPlan {
  name: string;
  controlPlane: boolean;
  maxUnavailable?: number | string;
  /** In the order in which they update. */
  nodes: NodePlan[];
  oldConfig: string;
  newConfig: string;
  /** From its target to its end, in the update before this one. */
  lastRollout: Span;
  targeted: number;
  /** Only for a layered pool. */
  build?: Span;
  done: number;
  pause?: PoolSpec['pause'];
  pauses: Span[];
  marks: Mark[];
  /** While its maxUnavailable is a number in quotes. */
  quoted: Span[];
  renderFailures: Episode[];
  buildFailures: Episode[];
}

/** A place at which a fault can hold the update. */
export type HoldPoint =
  | 'release'
  | 'next-level'
  | `${'deploy' | 'operator'}/${string}`
  | `${'render' | 'build' | 'pool' | 'spare-lane'}/${string}`
  | `${'node' | 'daemon' | 'drain' | 'apply' | 'boot' | 'validate' | 'uncordon'}/${string}`;

export interface Context {
  settings: Settings;
  random: Random;
  clock: Clock;
  /** The minute at which a step really happens, which is later than `minute` if a fault holds it. */
  pass: (point: HoldPoint, minute: number) => number;
}

export interface Plan extends Context {
  origin: SimulatedRelease;
  targets: Target[];
  operators: OperatorPlan[];
  pools: PoolPlan[];
  nodes: NodePlan[];
  requested: number;
  poolsTargeted: number;
  controlPlaneDone: number;
  finished: number;
}
