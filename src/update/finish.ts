// The conditions for calling an update finished. The page, the notifications, the reports and `wait` all ask here.
import type { Kind } from '../cluster/kinds';
import { isWindowsNode } from '../cluster/pool-membership';
import type { Resource } from '../cluster/resource';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import type { SourceState } from '../cluster/snapshot';
import { latest, mayHaveLasted, type Time } from '../shared/time';
import { unwellIn } from './health';
import { exactStates } from './list-states';
import type { NodeStatus } from './nodes';
import { minorsBehind } from './paused-pools';
import { targetConfig } from './rendered-configs';
import { isAtRest, type Update } from './update';

export type Milestone = 'control-plane' | 'done';

/** Only `finished` is good news. `settling` means that something is unhealthy, but may still recover by itself. */
export type FinishState = 'finished' | 'settling' | 'unwell' | 'nodes-behind' | 'unverified';

/** How things stand once the update has no work left. */
export interface Finish {
  state: FinishState;
  /** Nodes that nothing is bringing to the release. */
  behind: NodeStatus[];
  unwell: Resource[];
  /** A hosted cluster can be left without a single node. */
  hasNoNodes: boolean;
  /** The lists that could not be read completely. */
  unread: Kind[];
}

/** Operators take some minutes to notice that the last node is back. */
const SETTLING_MINUTES = 10;

/** A pool stays unfinished until its nodes are on the target, Ready and schedulable, and it says so itself. */
function hasWorkLeft({ release, request, stage }: Update, milestone: Milestone): boolean {
  if (!release.entry || release.applying || request) return true;
  return stage !== 'none' && (milestone === 'done' || stage !== 'worker-nodes');
}

/** The Machine Config Operator has configured it, and no pool selects it any more. */
export const isWithoutPool = ({ phase, node, config }: NodeStatus, { topology }: Update): boolean =>
  topology !== 'hosted' && phase === 'unmanaged' && !isWindowsNode(node) && config.current !== undefined;

/** Only its kubelet shows the version of a hosted cluster's node. */
const isBehind = (node: NodeStatus, update: Update): boolean =>
  update.topology === 'hosted'
    ? minorsBehind(node, update.release.version) > 0
    : isWithoutPool(node, update) &&
      node.version !== update.release.version &&
      !update.pools.some(({ pool }) => targetConfig(pool) === node.config.current);

export function kindsToFinish({ topology }: Update, milestone: Milestone): Kind[] {
  if (topology !== 'hosted') return ['ClusterOperator', 'Node', 'MachineConfigPool'];
  return milestone === 'done' ? ['ClusterOperator', 'Node'] : ['ClusterOperator'];
}

function unreadLists(update: Update, milestone: Milestone): Kind[] {
  const { nodesState, poolsState } = exactStates(update);
  const states: Partial<Record<Kind, SourceState>> = {
    ClusterOperator: update.operatorsState,
    Node: nodesState,
    MachineConfigPool: poolsState,
  };
  return kindsToFinish(update, milestone).filter((kind) => states[kind] !== 'ready');
}

/** Without the workers, and without machine-config while it may be reporting on their reboots. */
function controlPlaneOnly(update: Update): Update {
  const { nodes, pools, operators } = update;
  return {
    ...update,
    nodes: nodes.filter(({ controlPlane }) => controlPlane),
    pools: pools.filter(({ controlPlane }) => controlPlane),
    operators: operators.map((status) =>
      status.name === MACHINE_CONFIG && !isAtRest(update) ? { ...status, health: 'healthy' } : status,
    ),
  };
}

/** Undefined while the update has work left before that milestone. */
export function finishOf(whole: Update, milestone: Milestone, now: number): Finish | undefined {
  if (hasWorkLeft(whole, milestone)) return undefined;
  const update = milestone === 'done' ? whole : controlPlaneOnly(whole);
  const { nodes, nodesState, pools, release } = update;
  const endedAt = latest([release.completedAt, ...pools.map(({ finishedAt }) => finishedAt)]);
  const unwell = unwellIn(update, now);
  const hasNoNodes = milestone === 'done' && nodesState === 'ready' && nodes.length === 0;
  const isLasting = (since: Time): boolean => mayHaveLasted(latest([since, endedAt]), SETTLING_MINUTES, now);
  const behind = nodes.filter((node) => isBehind(node, update));
  const unread = unreadLists(update, milestone);
  const objections: [FinishState, boolean][] = [
    ['unwell', unwell.some(({ since }) => isLasting(since)) || (hasNoNodes && isLasting(endedAt))],
    ['nodes-behind', behind.length > 0],
    ['unverified', unread.length > 0],
    ['settling', unwell.length > 0 || hasNoNodes],
  ];
  return {
    state: objections.find(([, applies]) => applies)?.[0] ?? 'finished',
    behind,
    unwell: unwell.map(({ resource }) => resource),
    hasNoNodes,
    unread,
  };
}
