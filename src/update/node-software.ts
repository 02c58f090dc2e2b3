import { conditionIf } from '../cluster/conditions';
import type { NodeInfo } from '../cluster/objects';
import { memoize } from '../shared/memoize';
import { compareNames, groupBy } from '../shared/ordering';
import { isAfter, latest, type Time } from '../shared/time';
import type { Seen } from './seen';
import type { NodeStatus, PoolStatus } from './update';

/** `after` is unknown until one node of the pool runs it, and `before` is unknown once all do. */
export interface PoolSoftware {
  before: NodeInfo | undefined;
  after: NodeInfo | undefined;
  /** How many nodes run each OS, the most common first. */
  systems: { osImage: string; count: number }[];
}

/** The largest group first. */
const bySystem = (nodes: NodeStatus[]): [string, NodeStatus[]][] =>
  [...groupBy(nodes, (node) => node.config.software?.osImage ?? '')].sort(
    ([a, ofA], [b, ofB]) => ofB.length - ofA.length || compareNames(a, b),
  );

/** A node reports its new software as soon as it has booted, well before its daemon calls it done. */
function runsNewSoftware(status: NodeStatus, poolStart: Time): boolean | undefined {
  const { node, reached, progress, phase, config } = status;
  if (phase === 'unknown' || phase === 'unmanaged') return undefined;
  if (reached || (progress > 0 && phase === 'finishing')) return true;
  // An unreachable kubelet has not reported its new software yet.
  if (progress === 0 || conditionIf(node, 'Ready', 'Unknown')) return false;
  const start = latest([poolStart, config.cordonedAt]);
  if (start !== undefined && !isAfter(config.readyChangedAt, start)) return false;
  // Otherwise it may be shutting down or starting up, or have booted the wrong image.
  return start !== undefined && config.ready && !config.failed ? true : undefined;
}

export const poolSoftware = memoize(({ nodes, startedAt }: PoolStatus): PoolSoftware => {
  const sides = groupBy(nodes, (node) => runsNewSoftware(node, startedAt));
  function commonest(isNew: boolean): NodeInfo | undefined {
    const example = bySystem(sides.get(isNew) ?? [])[0]?.[1][0];
    return example && (example.config.software ?? {});
  }
  return {
    before: commonest(false),
    after: commonest(true),
    systems: bySystem(nodes).flatMap(([osImage, { length }]) =>
      osImage ? [{ osImage, count: length }] : [],
    ),
  };
});

/** One side is the node's own software, and the other what was seen or what its peers run. Either is undefined where none runs it. */
export function nodeSoftware(
  node: NodeStatus,
  pool: PoolStatus | undefined,
  seen?: Seen,
): Pick<PoolSoftware, 'before' | 'after'> {
  const { before, after } = pool ? poolSoftware(pool) : {};
  const isNew = runsNewSoftware(node, pool?.startedAt);
  const own = node.config.software ?? {};
  const old = seen?.nodes[node.name]?.before ?? seen?.pools[node.pool ?? '']?.before ?? before;
  return { before: isNew === false ? own : old, after: isNew ? own : after };
}
