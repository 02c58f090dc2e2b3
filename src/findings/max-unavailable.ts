import { changedAt, conditionOf } from '../cluster/conditions';
import { consolePath } from '../cluster/console-paths';
import { nodeResource } from '../cluster/resource';
import { cordonManager } from '../cluster/safeguards';
import type { ManagedCordon } from '../evidence/cordons';
import { sentences } from '../shared/format';
import { latest, type Time } from '../shared/time';
import { isMoving, isSkipped, isUnavailable, type NodeStatus, unavailableCount } from '../update/nodes';
import { poolLastMoved, type PoolStatus } from '../update/pools';
import { isApplying, isRollingNodes } from '../update/update';
import { ocOn } from './advice/commands';
import { managedCordonSteps } from './advice/cordons';
import { type Context, gravest, type Severity, type Step } from './finding';
import { type Grace, GRACE, severityAfter } from './grace';
import { listOf } from './phrases';

const MAX_NODES_ADVISED = 2;

/** Nodes that count against `maxUnavailable` though the pool is not working on them. */
export const unavailableNodes = ({ nodes }: PoolStatus): NodeStatus[] =>
  nodes.filter((node) => isUnavailable(node) && !isMoving(node) && node.phase !== 'failed');

function unavailableSince({ node, config }: NodeStatus): Time {
  if (config.cordoned) return config.cordonedAt;
  return config.ready && config.pressure
    ? changedAt(conditionOf(node, config.pressure))
    : config.readyChangedAt;
}

export interface Halt {
  unavailable: NodeStatus[];
  /** They use up `maxUnavailable`. Otherwise they are merely the nodes that the controller skips. */
  isFull: boolean;
  /** The pool has yet to get that far. */
  isAhead: boolean;
  since: Time;
  severity: Severity;
}

function graceOf(node: NodeStatus, { evidence }: Context): Grace {
  const cordon = evidence.managedCordons.get(node.name);
  if (cordon) return cordonGrace(cordon);
  // A node that is only unready may be joining, or about to return.
  return node.config.cordoned ? GRACE.pool : GRACE.waitingPod;
}

/** A maintenance lasts until someone ends it, and a failure until someone repairs it. The rest end by themselves. */
export const cordonGrace = ({ manager, sriovState }: ManagedCordon): Grace =>
  manager === 'node-maintenance' || sriovState?.status?.syncStatus === 'Failed'
    ? GRACE.waitingPod
    : GRACE.managedCordon;

/** With none left, the pool waits only until every node is available. */
export const hasNodesLeft = ({ done, total }: PoolStatus): boolean => done < total;

/** Undefined when the pool can finish without those nodes changing. */
export function haltOf(pool: PoolStatus, context: Context): Halt | undefined {
  const { update, now } = context;
  const all = unavailableNodes(pool);
  if (all.length === 0 || pool.paused || pool.nodePool) return undefined;
  // machine-config waits until every control plane node is available, even with all of them updated.
  if (!pool.unfinished && !(pool.controlPlane && isApplying(update))) return undefined;
  // Failed nodes that use up the room by themselves have their own finding.
  const failed = pool.nodes.filter(({ phase }) => phase === 'failed');
  const room = hasNodesLeft(pool)
    ? failed.reduce((left, node) => left - unavailableCount(node), pool.maxUnavailable)
    : 1;
  if (room <= 0) return undefined;

  const isAtWork = pool.nodes.some(isMoving);
  const isFull = all.length >= room && !isAtWork;
  const hasOthersToStart = pool.nodes.some((node) => node.phase === 'waiting' && !isSkipped(node));
  const isAhead = !pool.targeted || !isRollingNodes(update) || isAtWork || (!isFull && hasOthersToStart);
  // An unready node has a finding of its own until it is what holds the pool.
  const unavailable = isFull
    ? all
    : all.filter((node) => isSkipped(node) && (!isAhead || node.config.cordoned));
  if (unavailable.length === 0) return undefined;
  if (isAhead) {
    const isLasting = unavailable.some(
      (node) => node.config.cordoned && isSkipped(node) && !cordonManager(node.node),
    );
    return { unavailable, isFull, isAhead, since: undefined, severity: isLasting ? 'warning' : 'info' };
  }

  const times = unavailable.map((node) => unavailableSince(node) ?? 0).sort((a, b) => a - b);
  const since = latest([poolLastMoved(pool), times[isFull ? room - 1 : 0] || undefined]);
  const severity = gravest(
    unavailable.map((node) => severityAfter(graceOf(node, context), since, now, 'warning')),
  );
  return { unavailable, isFull, isAhead, since, severity };
}

export function maxUnavailableSentence(
  pool: PoolStatus,
  unavailable: readonly NodeStatus[],
  { t }: Context,
): string {
  const names = (test: (node: NodeStatus) => boolean): string => listOf(unavailable.filter(test), t);
  const cordoned = names(({ config }) => config.cordoned);
  const unready = names(({ config }) => !config.cordoned && !config.ready);
  const pressed = names(({ config }) => !config.cordoned && config.ready);
  return sentences(
    t('Max unavailable is {{limit}}.', { limit: pool.maxUnavailable }),
    cordoned && t('Cordoned: {{names}}.', { names: cordoned }),
    unready && t('Not ready: {{names}}.', { names: unready }),
    pressed && t('With disk pressure or no network: {{names}}.', { names: pressed }),
  );
}

function nodeSteps(node: NodeStatus, { evidence, t }: Context): Step[] {
  const { name, config } = node;
  const cordon = evidence.managedCordons.get(name);
  if (cordon) return managedCordonSteps(cordon, t);
  const resource = nodeResource(node);
  const look = { url: consolePath(resource), command: ocOn('describe', resource) };
  if (!config.ready || !config.cordoned)
    return [{ ...look, text: t('Find out what is wrong with {{name}}, and repair it', { name }) }];
  return [
    { ...look, text: t('Find out why {{name}} was cordoned', { name }) },
    { action: 'uncordon', node: name },
  ];
}

export function unavailableNodeSteps(
  pool: PoolStatus,
  unavailable: readonly NodeStatus[],
  context: Context,
): Step[] {
  const steps = unavailable.slice(0, MAX_NODES_ADVISED).flatMap((node) => nodeSteps(node, context));
  // With a higher limit the others would pass, and the pool would then stand for ever on a node that still needs its update.
  if (pool.controlPlane || !hasNodesLeft(pool) || !unavailable.every(({ reached }) => reached)) return steps;
  return [...steps, { action: 'raise-max-unavailable', pool, to: unavailable.length + 1, alternative: true }];
}
