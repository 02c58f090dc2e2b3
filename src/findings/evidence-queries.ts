// Pods, budgets, events and certificate requests are read only while they matter, and never cluster-wide pods.
import { changedAt } from '../cluster/conditions';
import { budgetsCovering, isVirtualMachinePod, mustLeave, obstacleFor } from '../cluster/eviction';
import { sortedByName, unique } from '../cluster/ordering';
import { hasPodFinished, podFault } from '../cluster/pod-fault';
import type { Query } from '../cluster/query';
import { read, type Snapshot, snapshotOf } from '../cluster/snapshot';
import { minutesBetween, type Time } from '../cluster/time';
import { isMoving, type NodeStatus } from '../update/nodes';
import { reachedBy } from '../update/operator-times';
import type { OperatorStatus } from '../update/operators';
import { isWaitingForResume, poolLastMoved } from '../update/pools';
import { isApplying, isRollingNodes, type Update } from '../update/update';
import { isDraining, MAX_NODES_READ } from './drains';
import { GRACE } from './grace';
import { calledOverdue, hasFailingWorkload, holdsUpdate } from './operator-trouble';
import { workloadNamespaces } from './operator-workloads';
import * as queries from '../cluster/queries';

/** Of any further operators, only their own pods are read. */
const MAX_OPERATORS = 6;
const MAX_BUDGET_NAMESPACES = 12;
const MAX_BUDGETS = 6;

/** Most drains end within this many minutes, and most other waits too. */
const SETTLE_MINUTES = 2;

/** Operands can run a pod on every node, so on a large cluster they are read only when the operator is nearly overdue. */
const operandDelay = ({ nodes }: Update): number => (nodes.length > 250 ? 25 : 4);

const NOTHING_READ = snapshotOf([]);

export interface Scene {
  snapshot: Snapshot;
  update: Update;
  now: number;
}

const hasLasted = (since: Time, minutes: number, now: number): boolean =>
  since === undefined || minutesBetween(since, now) >= minutes;

export function operatorQueries(
  status: OperatorStatus,
  { snapshot, update, now }: Scene,
  depth: 'own' | 'operands' | 'events',
): Query[] {
  const namespaces = workloadNamespaces(status).slice(0, depth === 'own' ? 1 : undefined);
  // Only events tell why a pod is stuck before it starts.
  const needsEvents = (namespace: string): boolean =>
    depth === 'events' ||
    read(snapshot, queries.podsIn(namespace)).items.some((pod) => {
      const fault = podFault(pod, now, update.startedAt);
      return (
        (fault?.type === 'creating' || fault?.type === 'not-ready') &&
        hasLasted(fault.since, SETTLE_MINUTES, now)
      );
    });
  return [
    ...namespaces.map((namespace) => queries.podsIn(namespace)),
    ...(status.home && depth !== 'own'
      ? [queries.deployment(status.home.namespace, status.home.deployment)]
      : []),
    ...(depth === 'own' ? [] : namespaces.map(queries.daemonSetsIn)),
    ...namespaces.filter(needsEvents).map(queries.warningsIn),
  ];
}

function suspectOperatorQueries(scene: Scene): Query[] {
  const { snapshot, update, now } = scene;
  const overdue = calledOverdue(scene);
  const isTroubled = (status: OperatorStatus): boolean =>
    overdue.includes(status.name) ||
    hasFailingWorkload(status, update) ||
    (status.trouble !== undefined && hasLasted(changedAt(status.trouble), SETTLE_MINUTES, now));
  const suspects = update.operators.filter(
    (status) => holdsUpdate(status, update) && (status.state === 'updating' || isTroubled(status)),
  );
  const rank = (status: OperatorStatus): number =>
    Number(status.state === 'updating') + 2 * Number(isTroubled(status));
  const ranked = suspects.sort((a, b) => rank(b) - rank(a));
  const closely = ranked.slice(0, MAX_OPERATORS).flatMap((status) => {
    const isDeep =
      isTroubled(status) || hasLasted(reachedBy(status, update, snapshot), operandDelay(update), now);
    return operatorQueries(status, scene, isDeep ? 'operands' : 'own');
  });
  // Dated without their pods, so that an answer never takes its own query away.
  const lingering = ranked
    .slice(MAX_OPERATORS)
    .filter(
      (status) =>
        status.state === 'updating' &&
        hasLasted(reachedBy(status, update, NOTHING_READ), GRACE.brokenPod.warn, now),
    );
  return [...closely, ...lingering.flatMap((status) => operatorQueries(status, scene, 'own'))];
}

/** The budgets over the pods that have yet to leave these nodes, and what those budgets wait for. */
export function drainQueries(
  nodes: readonly NodeStatus[],
  snapshot: Snapshot,
  hasUnreadNodes = false,
): Query[] {
  const pods = nodes
    .filter(isDraining)
    .flatMap(({ name }) => sortedByName(read(snapshot, queries.podsOn(name)).items));
  const left = pods.filter(
    (pod) => mustLeave(pod) && !hasPodFinished(pod) && !pod.metadata.deletionTimestamp,
  );
  const namespacesOf = (some: typeof pods): string[] =>
    unique(some.map(({ metadata }) => metadata.namespace ?? '')).slice(0, MAX_BUDGET_NAMESPACES);
  const budgets = namespacesOf(left).map(queries.budgetsIn);
  const known = budgets.flatMap((query) => sortedByName(read(snapshot, query).items));
  const blocking = left.flatMap((pod) => {
    const covering = budgetsCovering(pod, known);
    const obstacle = obstacleFor(pod, covering);
    return obstacle && obstacle !== 'virtual-machine' ? covering : [];
  });
  // A budget's pods show which replica it waits for, and which of the unread nodes it blocks too.
  const spent = unique(blocking)
    .filter(({ status }) => hasUnreadNodes || (status?.currentHealthy ?? 0) < (status?.expectedPods ?? 0))
    .slice(0, MAX_BUDGETS);
  return [
    ...budgets,
    ...namespacesOf(left.filter(isVirtualMachinePod)).map(queries.virtualMachinesIn),
    ...spent.flatMap(({ metadata, spec }) =>
      spec?.selector ? [queries.podsIn(metadata.namespace ?? '', spec.selector)] : [],
    ),
  ];
}

/** What dates a node's steps. MachineConfigNode was v1alpha1 before 4.19. */
export function nodeRecordQueries(name: string, snapshot: Snapshot): Query[] {
  const current = queries.machineConfigNode(name);
  const older =
    read(snapshot, current).state === 'absent' ? [queries.machineConfigNode(name, 'v1alpha1')] : [];
  return [queries.eventsOfNode(name), current, ...older];
}

/** Chosen by what nodes themselves say, so that an answer never takes its own query away. */
function lingeringNodes({ update, now }: Scene): NodeStatus[] {
  const moving = update.nodes.filter(isMoving);
  // In a crowd some healthy node is always a few minutes in, and following each would replace every watch each time.
  const isCrowd = moving.length > MAX_NODES_READ;
  const lastMoves = new Map(isCrowd ? update.pools.map((pool) => [pool.name, poolLastMoved(pool)]) : []);
  return moving.filter((node) => {
    if (!node.config.ready) return false;
    const since = node.since ?? node.config.cordonedAt;
    return isCrowd && !isDraining(node)
      ? hasLasted(since ?? lastMoves.get(node.pool ?? ''), GRACE.waitingPod.warn, now)
      : hasLasted(since, SETTLE_MINUTES, now);
  });
}

function suspectNodeQueries(scene: Scene): Query[] {
  const { snapshot, update, now } = scene;
  const rank = (node: NodeStatus): number => 2 * Number(isDraining(node)) + Number(node.phase === 'failed');
  const suspects = [...update.nodes.filter(({ phase }) => phase === 'failed'), ...lingeringNodes(scene)]
    .sort((a, b) => rank(b) - rank(a) || (a.config.cordonedAt ?? now) - (b.config.cordonedAt ?? now))
    .slice(0, MAX_NODES_READ);
  const isAnyDown = update.nodes.some(
    ({ config }) => !config.ready && hasLasted(config.readyChangedAt, SETTLE_MINUTES, now),
  );
  return [
    ...(isAnyDown ? [queries.CERTIFICATE_REQUESTS] : []),
    ...suspects.map(({ name }) => queries.podsOn(name)),
    ...drainQueries(suspects, snapshot, update.nodes.filter(isDraining).length > MAX_NODES_READ),
    ...suspects
      .filter((node) => rank(node) > 0 || hasLasted(node.config.cordonedAt, GRACE.slowDrain.warn, now))
      .flatMap(({ name }) => nodeRecordQueries(name, snapshot)),
  ];
}

/** A pool that is not waiting for a reboot, and has been still for a while, may lack its controller. */
function controllerQueries({ update, now }: Scene): Query[] {
  const isStill = update.pools.some(
    (pool) =>
      pool.unfinished &&
      !isWaitingForResume(pool) &&
      !pool.nodes.some(({ phase, config }) => phase === 'rebooting' && !config.ready) &&
      hasLasted(poolLastMoved(pool), GRACE.brokenPod.warn, now),
  );
  return isRollingNodes(update) && isStill ? [queries.MACHINE_CONFIG_CONTROLLER_PODS] : [];
}

/** The evidence that the rules want now, the most telling first. */
export function evidenceQueries(scene: Scene): Query[] {
  const { update } = scene;
  if (update.stage === 'none') return [queries.ALL_BUDGETS];
  const driver =
    isApplying(update) || update.request
      ? [queries.VERSION_OPERATOR, queries.podsIn(queries.VERSION_OPERATOR_NAMESPACE)]
      : [];
  const nodes = [...controllerQueries(scene), ...suspectNodeQueries(scene)];
  const operators = suspectOperatorQueries(scene);
  return [...driver, ...(update.stage === 'operators' ? [...operators, ...nodes] : [...nodes, ...operators])];
}
