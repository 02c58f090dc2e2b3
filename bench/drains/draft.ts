import type { Dice } from './dice';
import type { Cluster, Step } from './scenario';
import type { Workload } from './workload';

/** A scenario in the making, as one of its workloads sees it. */
export interface Draft {
  dice: Dice;
  cluster: Cluster;
  /** The names of the nodes that take workloads. */
  hosts: string[];
  workload: Workload;
  /** Whether to aim for a block or for a near miss. Only the oracle knows which it became. */
  isTight: boolean;
  /** Steps by when they come: before the workloads, once those run, and when no more pods need admitting. */
  steps: { before: Step[]; after: Step[]; last: Step[] };
}

/** Changes the draft so that a drain might block, and says how in a few words. */
export type Hazard = (draft: Draft) => string;
