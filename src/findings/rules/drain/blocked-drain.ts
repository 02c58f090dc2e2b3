import type { Obstacle } from '../../../cluster/eviction';
import type { PodDisruptionBudget } from '../../../cluster/kinds/pod-disruption-budget';
import type { DrainError } from '../../../cluster/messages/drain';
import type { Pod } from '../../../cluster/objects';
import { podOwner } from '../../../cluster/pod-fault';
import { nodeResource, type Resource, resourceKey, resourceOf } from '../../../cluster/resource';
import type { BudgetEvidence } from '../../../evidence/budgets';
import type { Blocker, Drain } from '../../../evidence/drains';
import type { Eviction } from '../../../evidence/evictions';
import { groupBy, uniqueBy } from '../../../shared/ordering';
import { earliest, latest, parseTime, type Time } from '../../../shared/time';
import type { NodeStatus } from '../../../update/nodes';
import { poolLastMoved } from '../../../update/pools';
import type { Update } from '../../../update/update';
import { affectedByStuckNodes } from '../../affected';
import type { Context, Draft, Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export type BlockerGroup = [Blocker, ...Blocker[]];

const budgetResources = ({ budgets }: Blocker): Resource[] =>
  budgets.map((budget) => resourceOf('PodDisruptionBudget', budget));

/** The blockers of one kind, with those that share a cause together. By default their budgets are the cause. */
export function blockerGroups(
  obstacle: Obstacle,
  { evidence }: Context,
  causeOf = (blocker: Blocker): string => budgetResources(blocker).map(resourceKey).join(),
): BlockerGroup[] {
  const blockers = evidence.drains.flatMap((drain) =>
    drain.blockers.filter((blocker) => blocker.obstacle === obstacle),
  );
  return [...groupBy(blockers, causeOf).values()];
}

export const nodesOf = (group: readonly { node: NodeStatus }[]): NodeStatus[] =>
  uniqueBy(
    group.map(({ node }) => node),
    ({ name }) => name,
  );

/**
 * The drain waits only for pods that are within their own grace period, however long that is. That accounts
 * for those pods alone, and only since their eviction.
 */
export function waitsOnlyForGracePeriods({ left, since }: Drain, now: number): boolean {
  const endOf = ({ metadata }: Pod): number => parseTime(metadata.deletionTimestamp) ?? 0;
  const evictedAt = (pod: Pod): Time =>
    endOf(pod) - 1000 * (pod.metadata.deletionGracePeriodSeconds ?? Infinity);
  const firstEviction = earliest(left.map(evictedAt));
  return (
    firstEviction !== undefined &&
    left.every((pod) => endOf(pod) > now) &&
    severityAfter(GRACE.slowDrain, since, firstEviction) === 'info'
  );
}

export const virtualMachineOf = ({ pod }: Eviction): Resource => ({
  kind: 'VirtualMachineInstance',
  name: podOwner(pod)?.name ?? '',
  namespace: pod.metadata.namespace,
});

export const errorPod = ({ pod, namespace }: DrainError): Resource => ({ kind: 'Pod', name: pod, namespace });

/** What every finding about a blocked drain has in common: the chain of node, pod and budget. */
export function blockedDrain(
  group: readonly Blocker[],
  severity: Severity,
  { update }: Context,
): Pick<Draft, 'severity' | 'since' | 'resources' | 'affects'> {
  const nodes = nodesOf(group);
  return {
    severity,
    since: earliest(group.map(({ drainSince }) => drainSince)),
    resources: [
      ...nodes.map(nodeResource),
      ...group.map(({ pod }) => resourceOf('Pod', pod)),
      ...group.flatMap(budgetResources),
    ],
    affects: severity === 'info' ? [] : affectedByStuckNodes(nodes, update),
  };
}

/** Since when a budget has held these pods. Its own clock restarts with each pod that it lets go, so a drain that moves is not blamed. */
export function heldSince(group: BlockerGroup, spentAt: Time, { update }: Context): Time {
  const drainSince = earliest(group.map((blocker) => blocker.drainSince));
  if (drainSince !== undefined || spentAt === undefined) return latest([drainSince, spentAt]);
  // A pool starts a node as soon as it has room, so an undated drain is no younger than its last step.
  const pools = update.pools.filter(({ name }) => group.some(({ node }) => node.pool === name));
  return latest([spentAt, earliest(pools.map(poolLastMoved))]);
}

/** The groups of blockers that one waiting budget holds, each with what that budget waits for. */
export const waitingBudgets = (
  obstacle: Obstacle,
  context: Context,
): { group: BlockerGroup; budget: PodDisruptionBudget; seen: BudgetEvidence }[] =>
  blockerGroups(obstacle, context).flatMap((group) => {
    const [budget] = group[0].budgets;
    const seen = budget && context.evidence.budgets.get(budget);
    return seen ? [{ group, budget, seen }] : [];
  });

/** The node under a pod that a budget waits for, if it is down. */
export const downNodeUnder = ({ unreadyPod }: BudgetEvidence, { nodes }: Update): Resource[] =>
  nodes
    .filter(({ name, config }) => name === unreadyPod?.pod.spec?.nodeName && !config.ready)
    .map(nodeResource);
