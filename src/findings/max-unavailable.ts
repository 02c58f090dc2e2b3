import { changedAt, conditionOf } from '../cluster/conditions';
import { consolePath } from '../cluster/console-paths';
import { nameList, sentences } from '../cluster/format';
import { nodeResource } from '../cluster/resource';
import { cordonManager } from '../cluster/safeguards';
import { latest, type Time } from '../cluster/time';
import { isMoving, isUnavailable, type NodeStatus } from '../update/nodes';
import { poolLastMoved, type PoolStatus } from '../update/pools';
import { isApplying, isRollingNodes } from '../update/update';
import { ocOn, ocUncordon } from './advice/commands';
import { maxUnavailableCommand } from './advice/pools';
import type { Context, Severity, Step } from './finding';
import { GRACE, severityAfter } from './grace';

const MAX_STEPS = 3;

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
  /** The update has yet to reach the pool. */
  isAhead: boolean;
  since: Time;
  severity: Severity;
}

/** Undefined while the pool has room, is at work, or has nothing to wait for. */
export function haltOf(pool: PoolStatus, { update, now }: Context): Halt | undefined {
  // Cordoned nodes do not use up a NodePool's limit.
  if (pool.nodePool) return undefined;
  const unavailable = unavailableNodes(pool);
  if (unavailable.length === 0 || pool.paused || pool.nodes.some(isMoving)) return undefined;
  // machine-config waits until every control plane node is available, even with all of them updated.
  if (!pool.unfinished && !(pool.controlPlane && isApplying(update))) return undefined;
  // A failed node counts twice. Those that use up the room by themselves have their own finding.
  const failed = pool.nodes.filter(({ phase }) => phase === 'failed').length;
  const room = pool.unfinished ? pool.maxUnavailable - 2 * failed : 1;
  if (room <= 0 || unavailable.length < room) return undefined;
  if (!pool.targeted || !isRollingNodes(update))
    return { unavailable, isAhead: true, since: undefined, severity: 'info' };

  const outTimes = unavailable.map((node) => unavailableSince(node) ?? 0);
  const filledAt = outTimes.sort((a, b) => a - b)[room - 1];
  const since = latest([poolLastMoved(pool), filledAt === 0 ? undefined : filledAt]);
  // A node that is only unready may be joining, or about to return.
  const grace = unavailable.some(({ config }) => config.cordoned) ? GRACE.pool : GRACE.waitingPod;
  return { unavailable, isAhead: false, since, severity: severityAfter(grace, since, now, 'warning') };
}

export function maxUnavailableSentence(
  pool: PoolStatus,
  unavailable: readonly NodeStatus[],
  { t }: Context,
): string {
  const names = (test: (node: NodeStatus) => boolean): string =>
    nameList(
      unavailable.filter(test).map(({ name }) => name),
      t,
    );
  const cordoned = names(({ config }) => config.cordoned);
  const unready = names(({ config }) => !config.cordoned && !config.ready);
  const pressed = names(({ config }) => !config.cordoned && config.ready);
  return sentences(
    t('The pool allows {{count}} nodes to be unavailable (maxUnavailable).', {
      count: pool.maxUnavailable,
      defaultValue_one: 'The pool allows {{count}} node to be unavailable (maxUnavailable).',
    }),
    cordoned && t('Cordoned: {{names}}.', { names: cordoned }),
    unready && t('Not ready: {{names}}.', { names: unready }),
    pressed && t('Short of disk or without a network: {{names}}.', { names: pressed }),
  );
}

export function unavailableNodeSteps(
  pool: PoolStatus,
  unavailable: readonly NodeStatus[],
  { t }: Context,
): Step[] {
  const perNode = unavailable.slice(0, MAX_STEPS).flatMap((node): Step[] => {
    const { name, config } = node;
    const resource = nodeResource(node);
    const look = { url: consolePath(resource), command: ocOn('describe', resource) };
    if (!config.ready || !config.cordoned)
      return [{ ...look, text: t('Find out what is wrong with {{name}}, and repair it', { name }) }];
    if (cordonManager(node.node))
      return [
        {
          ...look,
          text: t(
            'Another controller cordoned {{name}}, and will uncordon or remove it. See what it waits for',
            { name },
          ),
        },
      ];
    return [
      { ...look, text: t('Find out why {{name}} was cordoned', { name }) },
      { text: t('If it may take workloads again, uncordon it'), command: ocUncordon(name) },
    ];
  });
  if (pool.controlPlane) return perNode;
  const raise = {
    text: t('Or let the pool take one more node out. That leaves less capacity for workloads.'),
    command: maxUnavailableCommand(pool, unavailable.length + 1),
    disruptive: true,
  };
  return [...perNode, raise];
}
