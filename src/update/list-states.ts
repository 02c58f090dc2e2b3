// An API server vouches for its lists, but they arrive in pages and one after another, and a dump may hold part of one.
// So nodes and pools are held against each other.
import { nodeConfig } from '../cluster/node-config';
import { isNodeListShort } from '../cluster/node-list';
import type { Node } from '../cluster/objects';
import { customPoolsOf, poolOf, STANDARD_POOLS } from '../cluster/pool-membership';
import { NODES, POOLS } from '../cluster/queries';
import { read, type Snapshot, type SourceState } from '../cluster/snapshot';
import type { AcceptedRelease } from './release';
import type { Update } from './update';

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

/** Progress can be told from counts that are a node or two apart. "Finished" and "ready" need them to be equal. */
export function exactStates({
  pools,
  nodesState,
  poolsState,
}: Update): Pick<Update, 'nodesState' | 'poolsState'> {
  if (nodesState !== 'ready' || poolsState !== 'ready') return { nodesState, poolsState };
  const unlisted = pools.map(({ pool, nodes }) => (pool.status?.machineCount ?? nodes.length) - nodes.length);
  return {
    nodesState: unlisted.some((count) => count > 0) ? 'partial' : 'ready',
    // The nodes of a custom pool that is not listed seem to be workers.
    poolsState: unlisted.some((count) => count < 0) ? 'partial' : 'ready',
  };
}
