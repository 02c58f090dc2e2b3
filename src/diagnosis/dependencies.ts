// Which object waits for which. Which nodes an Operator misses is guessed from its wording and timing.
import {
  nodeResource,
  operatorResource,
  poolResource,
  type Resource,
  resourceKey,
  resourceOf,
  VERSION_RESOURCE,
} from '../cluster/resource';
import { MACHINE_CONFIG, namespacesOf } from '../cluster/run-levels';
import { isGuardBudget } from '../cluster/safeguards';
import { groupBy } from '../shared/ordering';
import { isInFlight, type OperatorStatus } from '../update/update';
import type { Problem } from './detect';
import { isOfApplication, reportsOutage } from './detect/alerts';
import type { Aspect } from './detect/detector';
import { downNodes, notableNodes } from './detect/node/evidence';
import { NODE_POOLS } from './detect/node/problems';
import {
  awayNodeBehind,
  ingressFollowers,
  nodesFailingOperators,
  operatorFaults,
} from './detect/operator/causes';
import { updatingOperators } from './detect/operator/evidence';
import { missedNodes } from './detect/operator/missing-nodes';
import { readFailingServices } from './detect/operator/services';
import { degradedConditions, unavailableNodesOf } from './detect/pool/problems';
import { readPoolController, readVersionOperator } from './detect/workload/controllers';
import type { FaultyPod } from './detect/workload/pod-faults';
import { isDrainBlocker } from './grade/drains';
import type { Reader } from './reader';

/** One aspect of one object. */
export type Vertex = string;
type Waits = (waiter: Vertex, ...on: Vertex[]) => void;

export const vertex = (aspect: Aspect, object: Resource): Vertex => `${aspect} ${resourceKey(object)}`;
export const health = (object: Resource): Vertex => vertex('health', object);
const progress = (object: Resource): Vertex => vertex('progress', object);

const operatorHealth = (status: { name: string }): Vertex => health(operatorResource(status));
const nodeHealth = (node: { name: string }): Vertex => health(nodeResource(node));
const nodeProgress = (node: { name: string }): Vertex => progress(nodeResource(node));
export const podHealth = ({ pod }: FaultyPod): Vertex => health(resourceOf('Pod', pod));

/** request → Cluster Version Operator; Operator → ClusterVersion → Cluster Version Operator. */
function ofRelease(reader: Reader, waits: Waits): void {
  const controller = health(readVersionOperator(reader).resource);
  waits(vertex('start', VERSION_RESOURCE), controller);
  waits(health(VERSION_RESOURCE), controller);
  for (const { status } of updatingOperators(reader))
    waits(progress(operatorResource(status)), progress(VERSION_RESOURCE));
}

/** machine-config → pool → node → machine config controller. */
function ofPools(reader: Reader, waits: Waits): void {
  const controller = health(readPoolController(reader).resource);
  const machineConfig = operatorHealth({ name: MACHINE_CONFIG });
  const inFlight = notableNodes(reader).filter(isInFlight);
  waits(machineConfig, controller);
  for (const node of inFlight) {
    waits(nodeProgress(node), controller);
    if (!node.pool) waits(machineConfig, nodeProgress(node));
  }
  for (const pool of reader.update.pools) {
    const self = progress(poolResource(pool));
    const own = inFlight.filter((node) => node.pool === pool.name);
    const blocking = unavailableNodesOf(pool, reader);
    waits(self, ...own.map(nodeProgress));
    if (blocking?.isReached) waits(self, ...blocking.unavailable.map(nodeProgress));
    if (pool.unfinished) waits(self, controller);
    const hasFailed =
      degradedConditions(pool).length > 0 ||
      pool.build?.state === 'failed' ||
      own.some(({ config }) => config.failed);
    // machine-config waits for the control plane's pools, and for any that has failed.
    if (pool.controlPlane || hasFailed) waits(machineConfig, self);
  }
}

/** node → what keeps its pods; pod → the node that it is on; Operator → its guard budget → the control plane. */
function ofProblem(problem: Problem, reader: Reader, waits: Waits): void {
  const { aspect, object, fault, waiting = [], holds = [] } = problem;
  const self = vertex(aspect, object);
  const host = fault && awayNodeBehind(fault, reader);
  if (host) waits(podHealth(fault), nodeHealth(host));
  for (const one of [...waiting, ...holds]) waits(health(one), self);
  for (const one of holds) waits(vertex('start', one), self);

  const draining = isDrainBlocker(problem) ? problem.drains.map(({ node }) => node) : [];
  for (const node of draining) waits(nodeProgress(node), self);
  if (!('budgets' in problem)) return;
  waits(self, ...draining.map(nodeHealth));
  if (!isGuardBudget(problem.budgets[0])) return;
  for (const node of downNodes(reader)) if (node.controlPlane) waits(self, nodeHealth(node));
  for (const status of reader.update.operators)
    if (object.namespace === `openshift-${status.name}`) waits(operatorHealth(status), self);
}

/** alert that something is down → the Operator and the faults of its namespace. */
function ofAlerts(problems: readonly Problem[], { update }: Reader, waits: Waits): void {
  const faults = groupBy(problems, ({ object, aspect }) => aspect === 'health' && object.namespace);
  for (const problem of problems) {
    if (!('alert' in problem) || !reportsOutage(problem.alert) || isOfApplication(problem.alert)) continue;
    const { namespace = '' } = problem.alert.labels;
    const operators = update.operators.filter(({ operator }) => namespacesOf(operator).includes(namespace));
    const objects = (faults.get(namespace) ?? []).map(({ object }) => object);
    waits(health(problem.object), ...operators.map(operatorHealth), ...objects.map(health));
  }
}

/** Operator → its Deployment and its pods; Operator → the nodes that it likely misses. */
function ofOperator(status: OperatorStatus, reader: Reader, waits: Waits): void {
  const self = operatorHealth(status);
  const faults = operatorFaults(status, reader);
  const operatorPods = faults.filter(({ isOwn }) => isOwn).map(({ fault }) => podHealth(fault));
  if (status.deploymentRef) waits(self, health(status.deploymentRef));
  for (const node of missedNodes(status, reader))
    waits(self, node.isDown ? nodeHealth(node) : nodeProgress(node));
  for (const { fault } of faults) {
    waits(self, podHealth(fault));
    waits(podHealth(fault), ...operatorPods);
    // A pod that crashes, cannot pull or cannot start has a fault of its own. The others wait for what their Operator does.
    if (fault.type === 'unschedulable' || fault.type === 'not-ready') waits(podHealth(fault), self);
  }
}

/** Operators and their pods → the Operator, node or NodePools that they all rely on. */
function ofSharedCauses(reader: Reader, waits: Waits): void {
  const { update } = reader;
  function sufferFrom(cause: Vertex, operators: readonly OperatorStatus[]): void {
    for (const status of operators) {
      waits(operatorHealth(status), cause);
      for (const { fault } of operatorFaults(status, reader)) waits(podHealth(fault), cause);
    }
  }
  for (const { provider, dependents } of readFailingServices(reader))
    sufferFrom(operatorHealth(provider.status), [provider.status, ...dependents]);
  for (const [node, operators] of nodesFailingOperators(reader)) sufferFrom(nodeHealth(node), operators);
  for (const status of ingressFollowers(update))
    waits(operatorHealth(status), operatorHealth({ name: 'ingress' }));
  if (update.topology === 'hosted' && update.nodes.length === 0) {
    sufferFrom(health(NODE_POOLS), update.operators);
    waits(health(VERSION_RESOURCE), health(NODE_POOLS));
  }
}

/** Gives all that some vertices wait for, directly or not, themselves included. */
export function dependencyGraph(
  problems: readonly Problem[],
  reader: Reader,
): (from: Vertex[]) => Set<Vertex> {
  const awaited = new Map<Vertex, Vertex[]>();
  const waits: Waits = (waiter, ...on) => {
    if (awaited.has(waiter)) awaited.get(waiter)?.push(...on);
    else awaited.set(waiter, on);
  };
  ofRelease(reader, waits);
  ofPools(reader, waits);
  for (const status of reader.update.operators) ofOperator(status, reader, waits);
  ofSharedCauses(reader, waits);
  ofAlerts(problems, reader, waits);
  for (const problem of problems) ofProblem(problem, reader, waits);
  return (from) => {
    const reached = new Set(from);
    for (const waiter of reached) {
      for (const on of awaited.get(waiter) ?? []) reached.add(on);
      // No object makes progress while it is unhealthy.
      reached.add(waiter.replace(/^progress /, 'health '));
    }
    return reached;
  };
}
