// When everything happens, in minutes. A step that is never reached is at NEVER.
import type { Clock } from '../clock';
import type { Dice } from '../dice';
import type { SimulatedRelease } from '../releases';
import type { Episode, Span } from '../spans';
import type { Settings } from '../spec';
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
  joined: number;
  /** Set where the drain has to wait for a replica to start on another node. */
  replicaWait?: { minutes: number; refuge: NodePlan };
  cordons: Span[];
  notReady: Span[];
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
  targeted: number;
  /** Only for a layered pool. */
  build?: Span;
  done: number;
  pauses: Span[];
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
  dice: Dice;
  clock: Clock;
  /** When a step that is due at this minute really happens. */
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
