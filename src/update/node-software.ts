import { conditionIf } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { memoize } from '../shared/memoize';
import { compareNames, groupBy } from '../shared/ordering';
import { ifAfter, latest, type Time } from '../shared/time';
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

const byCount = <T>(groups: Iterable<[string, T[]]>): [string, T[]][] =>
  [...groups].sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareNames(a, b));

const bySystem = (nodes: NodeStatus[]): [string, NodeStatus[]][] =>
  byCount(groupBy(nodes, (node) => softwareOf(node).osImage ?? ''));

/** A node reports its new software as soon as it has booted, well before its daemon calls it done. */
function runsNewSoftware(
  { node, reached, progress, phase, config }: NodeStatus,
  poolStart: Time,
): boolean | undefined {
  if (phase === 'unknown' || phase === 'unmanaged') return undefined;
  if (reached || (progress > 0 && phase === 'finishing')) return true;
  // A kubelet that has gone silent has reported nothing new.
  if (progress === 0 || conditionIf(node, 'Ready', 'Unknown')) return false;
  const start = latest([poolStart, config.cordonedAt]);
  if (start !== undefined && ifAfter(config.readyChangedAt, start) === undefined) return false;
  // Otherwise it may be shutting down or starting up, or have booted the wrong image.
  return start !== undefined && config.ready && !config.failed ? true : undefined;
}

function readPoolSoftware({ nodes, startedAt }: PoolStatus): PoolSoftware {
  const systems = bySystem(nodes);
  const commonest = (isNew: boolean): NodeInfo | undefined => {
    const running = systems.map(
      ([osImage, members]) =>
        [osImage, members.filter((node) => runsNewSoftware(node, startedAt) === isNew)] as [
          string,
          NodeStatus[],
        ],
    );
    const example = byCount(running)[0]?.[1][0];
    return example && softwareOf(example);
  };
  return {
    before: commonest(false),
    after: commonest(true),
    systems: systems.flatMap(([osImage, members]) => (osImage ? [{ osImage, count: members.length }] : [])),
  };
}

export const poolSoftware = memoize(readPoolSoftware);

/** One side is the node's own software, and the other that of its peers. Either is undefined where none runs it. */
export function nodeSoftware(
  node: NodeStatus,
  pool: PoolStatus | undefined,
): Pick<PoolSoftware, 'before' | 'after'> {
  const { before, after } = pool ? poolSoftware(pool) : {};
  const isNew = runsNewSoftware(node, pool?.startedAt);
  return { before: isNew === false ? softwareOf(node) : before, after: isNew ? softwareOf(node) : after };
}
