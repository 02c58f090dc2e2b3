import type { NodeInfo } from '../cluster/objects';
import { compareNames, groupBy } from '../cluster/ordering';
import type { NodeStatus } from './nodes';
import type { PoolStatus } from './pools';

export const softwareOf = ({ node }: NodeStatus): NodeInfo => node.status?.nodeInfo ?? {};

/** The target is only a digest until one node of the pool runs it, and the origin is gone once all do. */
export interface PoolSoftware {
  before: NodeInfo | undefined;
  after: NodeInfo | undefined;
  /** How many nodes run each OS, the most common first. */
  systems: { osImage: string; count: number }[];
}

const byCount = <T>(groups: Map<string, T[]>): [string, T[]][] =>
  [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareNames(a, b));

const bySystem = (nodes: NodeStatus[]): [string, NodeStatus[]][] =>
  byCount(groupBy(nodes, (node) => softwareOf(node).osImage ?? ''));

function commonest(nodes: NodeStatus[]): NodeInfo | undefined {
  const example = bySystem(nodes)[0]?.[1][0];
  return example && softwareOf(example);
}

export function poolSoftware({ nodes }: PoolStatus): PoolSoftware {
  return {
    before: commonest(nodes.filter(({ progress, phase }) => progress === 0 && phase !== 'unknown')),
    after: commonest(nodes.filter(({ reached }) => reached)),
    systems: bySystem(nodes).flatMap(([osImage, members]) =>
      osImage ? [{ osImage, count: members.length }] : [],
    ),
  };
}
