import { compareNames, groupBy } from '../shared/ordering';
import { earliest } from '../shared/time';
import { type Rollout, rolloutEndedSince, rolloutOf } from './node-pool-rollouts';
import { isMoving, type NodeStatus } from './nodes';
import type { NodesAndPools, PoolStatus } from './pools';

const NODE_POOL = 'hypershift.openshift.io/nodePool';

function nodePoolStatus(name: string, { type, startedAt, nodes, surge = 0 }: Rollout): PoolStatus {
  const done = nodes.filter(({ reached }) => reached).length;
  return {
    name,
    pool: { metadata: { name } },
    nodePool: type,
    controlPlane: false,
    paused: false,
    targeted: true,
    startedAt,
    finishedAt: undefined,
    // The setting is on the management cluster, so the nodes in flight stand in for it.
    maxUnavailable: Math.max(1, nodes.filter(isMoving).length),
    invalidMaxUnavailable: undefined,
    renderedAt: undefined,
    nodes,
    done,
    total: nodes.length - surge,
    unlistedNodes: 0,
    countsDisagree: false,
    unfinished: done < nodes.length,
    layered: false,
    build: undefined,
  };
}

/** The NodePools of a hosted cluster that are rolling out. The nodes of the others stay `unmanaged`. */
export function withNodePools(unmanaged: NodeStatus[]): NodesAndPools {
  const nodes = unmanaged.map((node) => ({ ...node, pool: node.node.metadata.labels?.[NODE_POOL] }));
  const groups = [...groupBy(nodes, ({ pool }) => pool)].flatMap(([name, members]) =>
    name ? [{ name, members, rollout: rolloutOf(members) }] : [],
  );
  // One that ends while another still rolls stays counted, so that the percent does not fall.
  const start = earliest(groups.map(({ rollout }) => rollout?.startedAt));
  const pools = groups
    .flatMap(({ name, members, rollout = rolloutEndedSince(members, start) }) =>
      rollout ? [nodePoolStatus(name, rollout)] : [],
    )
    .sort((a, b) => compareNames(a.name, b.name));
  const rolling = new Map(pools.flatMap((pool) => pool.nodes.map((node) => [node.name, node])));
  return { nodes: nodes.map((node) => rolling.get(node.name) ?? node), pools };
}
