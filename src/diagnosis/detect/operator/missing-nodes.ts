// Which nodes an unhealthy Operator likely misses. Where it names none, its wording and its timing have to tell.
import { changedAt, conditionIf } from '../../../cluster/conditions';
import { namesIn, nodesCalledNotReady, nodesNeededBy } from '../../../cluster/messages/operators';
import type { Condition } from '../../../cluster/objects';
import { compareNames, groupBy } from '../../../shared/ordering';
import { earliest, isAfter, mayHaveLasted, MINUTE, type Time } from '../../../shared/time';
import type { OperatorStatus, Update } from '../../../update/update';
import { type Reader, readOnce } from '../../reader';
import { notableNodes } from '../node/evidence';

interface NodeOutage {
  name: string;
  controlPlane: boolean;
  isDown: boolean;
  at: Time;
}

/** Each runs one member on every control plane node. */
export const STATIC_POD_OPERATORS = new Set([
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
]);

/** The drain before a reboot already takes pods away. */
const LEAD_MINUTES = 15;
/** A pod that can run elsewhere has moved by then, so later ill health has another cause. */
const LAG_MINUTES = 30;
/** Operators take this long to notice that the last node is back. */
export const RECOVERY_MINUTES = 8;

/** The control plane nodes that Operators call not ready, and that are not among the nodes that can be read. */
export function reportedOutages({ operators, nodes, nodesState }: Update): NodeOutage[] {
  // The node may be on a page that has yet to arrive.
  const reports = (nodesState === 'partial' ? [] : operators).flatMap(({ unhealthyCondition }) =>
    nodesCalledNotReady(unhealthyCondition?.message).map((name) => ({
      name,
      at: changedAt(unhealthyCondition),
    })),
  );
  return [...groupBy(reports, ({ name }) => name)]
    .filter(([name]) => !nodes.some((node) => node.name === name))
    .sort(([a], [b]) => compareNames(a, b))
    .map(([name, group]) => ({
      name,
      controlPlane: true,
      isDown: true,
      at: earliest(group.map(({ at }) => at)),
    }));
}

/** The API servers have one pod for each control plane node, so even a cordon there degrades their Operators. */
const nodeOutages = readOnce((reader): NodeOutage[] => [
  ...notableNodes(reader)
    .filter(({ controlPlane, config }) => !config.ready || (controlPlane && config.cordoned))
    .map(({ name, controlPlane, config: { ready, cordonedAt, readyChangedAt } }) => {
      const at = ready ? (cordonedAt ?? reader.update.startedAt) : readyChangedAt;
      return { name, controlPlane, isDown: !ready, at };
    }),
  ...reportedOutages(reader.update),
]);

export function missedNodes(status: OperatorStatus, reader: Reader): NodeOutage[] {
  const { name: operator, unhealthyCondition } = status;
  if (!unhealthyCondition) return [];
  const outages = nodeOutages(reader);
  const named = namesIn(unhealthyCondition.message);
  const isNamed = ({ name }: { name: string }): boolean => named.has(name);
  if (outages.some(isNamed) || reader.update.nodes.some(isNamed)) return outages.filter(isNamed);
  const needed = nodesNeededBy(unhealthyCondition);
  return outages.filter(({ controlPlane, at }) => {
    const lag = ((changedAt(unhealthyCondition) ?? 0) - (at ?? Infinity)) / MINUTE;
    const isSoonAfter = lag <= LAG_MINUTES;
    if (lag < -LEAD_MINUTES) return false;
    return controlPlane
      ? needed !== undefined || (isSoonAfter && STATIC_POD_OPERATORS.has(operator))
      : needed === 'every-node' || (isSoonAfter && needed === 'any-node');
  });
}

/** Ill health that lasts through several reboots in a row is still only the reboots. */
export function isFromReboots(condition: Condition | undefined, reader: Reader): boolean {
  const { update, now } = reader;
  if (!condition) return false;
  const nodes = notableNodes(reader);
  const named = namesIn(condition.message);
  // machine-config goes on saying that it waits for a pool even after that pool is resumed.
  const isAboutPools = condition.reason === 'RequiredPoolsFailed';
  return update.pools.some((pool) => {
    const isSinceStart = isAfter(changedAt(condition), pool.startedAt ?? update.startedAt);
    if (!pool.targeted || !(isAboutPools || isSinceStart)) return false;
    const { moving } = pool;
    if (moving.some(({ name }) => named.has(name))) return true;
    // It also goes on reporting a node's failure after the repair.
    const isRepaired = isAboutPools && moving.length > 0 && !conditionIf(pool.pool, 'Degraded', 'True');
    if (isRepaired && !nodes.some(({ phase }) => phase === 'failed')) return true;
    if (!pool.controlPlane || !(nodesNeededBy(condition) || update.topology === 'single-node')) return false;
    const hasJustMoved = pool.done > 0 && !mayHaveLasted(pool.lastMovedAt, RECOVERY_MINUTES, now);
    // If nodes cannot be read, assume that an updating pool is rebooting one.
    return moving.length > 0 || hasJustMoved || (pool.nodes.length === 0 && pool.unfinished);
  });
}
