// Lists arrive in pages and one after another, and a dump may hold only part of one.
// So the nodes and the pools are checked against each other.
import { conditionIf } from '../cluster/conditions';
import { nodeConfig } from '../cluster/node-config';
import type { MachineConfigPool, Node } from '../cluster/objects';
import {
  customPoolsOf,
  isNodeListShort,
  maxUnavailableNodes,
  poolOf,
  STANDARD_POOLS,
} from '../cluster/pool-membership';
import { NODES, POOLS } from '../cluster/queries';
import { read, type Snapshot, type SourceState } from '../cluster/snapshot';
import { isRollingOut, targetConfig } from './pool-targets';
import type { AcceptedRelease } from './release';
import { isMoving, type NodeStatus, type Update } from './update';

export function nodeListState(snapshot: Snapshot): SourceState {
  const nodes = read(snapshot, NODES);
  return nodes.state === 'ready' && isNodeListShort(nodes.items, read(snapshot, POOLS).items)
    ? 'partial'
    : nodes.state;
}

/** An installed cluster has the standard pools, and only a pool sets a node in motion. */
export function poolListState(snapshot: Snapshot, { change, applying }: AcceptedRelease): SourceState {
  const { state, items: pools } = read(snapshot, POOLS);
  if (state !== 'ready' || (change === 'install' && applying)) return state;
  const isListed = (name: string): boolean => pools.some(({ metadata }) => metadata.name === name);
  const movesWithoutPool = (node: Node): boolean =>
    nodeConfig(node).step !== 'settled' && !poolOf(node, pools) && customPoolsOf(node, pools).length === 0;
  const isWhole = STANDARD_POOLS.every(isListed) && !read(snapshot, NODES).items.some(movesWithoutPool);
  return isWhole ? state : 'partial';
}

export type ListKind = 'ClusterOperator' | 'Node' | 'MachineConfigPool';

/** Progress can be told from counts that are a node or two apart. "Finished" and "ready" need them to be equal. */
export function exactStates(update: Update): Record<ListKind, SourceState> {
  const { pools, nodesState, poolsState, operatorsState, topology } = update;
  const unlisted = (nodesState === 'ready' && poolsState === 'ready' ? pools : []).map(
    ({ pool, nodes }) => (pool.status?.machineCount ?? nodes.length) - nodes.length,
  );
  // The nodes of a custom pool that is not listed seem to be workers.
  const ofPools = unlisted.some((count) => count < 0) ? 'partial' : poolsState;
  return {
    ClusterOperator: operatorsState,
    Node: unlisted.some((count) => count > 0) ? 'partial' : nodesState,
    MachineConfigPool: topology === 'hosted' ? 'ready' : ofPools,
  };
}

interface PoolCounts {
  /** Nodes that an unfinished pool counts and the list lacks. */
  unlisted: number;
  unlistedDone: number;
  /** The pool has nodes left to update, and every listed node has its target. */
  onlyPoolSaysUpdating: boolean;
  disagree: boolean;
}

/** Where the node list contradicts the counts in a pool's status, one of the two is out of date. */
export function comparePoolCounts(
  pool: MachineConfigPool,
  nodes: NodeStatus[],
  layered: boolean,
): PoolCounts {
  const { machineCount = 0, updatedMachineCount: updated } = pool.status ?? {};
  if (updated === undefined)
    return { unlisted: 0, unlistedDone: 0, onlyPoolSaysUpdating: false, disagree: false };
  const rolling = isRollingOut(pool);
  const updating = conditionIf(pool, 'Updating', 'True') !== undefined;
  const missing = Math.max(0, machineCount - nodes.length);
  const joining = nodes.filter(({ config }) => config.current === undefined).length;
  const target = targetConfig(pool);
  const onTarget = nodes.filter(({ config }) => config.current === target).length;

  // Updating=True alone proves nothing: a cordoned node, or one that joins or leaves, is enough for it.
  const hasNodesLeft = machineCount - updated > joining && (rolling || (updating && missing > 0));
  const unlisted = hasNodesLeft ? missing : 0;
  // The two lists are read seconds apart, and so may differ by one round either way.
  const round = maxUnavailableNodes(pool, machineCount);
  // For a moment after a new target, the counts are still those of the old one.
  const isPoolAhead = (updating || !rolling) && updated - missing - onTarget > round;
  const uncounted = Math.max(0, nodes.length - machineCount);
  const isListAhead = hasNodesLeft && !layered && onTarget - uncounted - updated > round;
  // While a listed node moves, a node short is most likely a scale-down.
  const isWorkUnseen = unlisted > 0 && updating && !nodes.some(isMoving);
  return {
    unlisted,
    unlistedDone: Math.min(unlisted, Math.max(0, updated - onTarget)),
    onlyPoolSaysUpdating: hasNodesLeft && onTarget + joining === nodes.length,
    disagree: isPoolAhead || isListAhead || isWorkUnseen,
  };
}
