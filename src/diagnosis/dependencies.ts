// Which object waits for which. Those marked as likely are guessed from an Operator's wording and timing.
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
import { isMoving, type OperatorStatus } from '../update/update';
import type { Problem } from './detect';
import { isOfApplication, reportsOutage } from './detect/alerts';
import type { Aspect } from './detect/detector';
import { downNodes, notableNodes } from './detect/node/evidence';
import { NODE_POOLS } from './detect/node/problems';
import {
  awayNodeBehind,
  ingressFollowers,
  operatorFaults,
  nodesFailingOperators,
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
export type Dependency = [waiter: Vertex, on: Vertex];

export const vertex = (aspect: Aspect, object: Resource): Vertex => `${aspect} ${resourceKey(object)}`;
export const health = (object: Resource): Vertex => vertex('health', object);
const progress = (object: Resource): Vertex => vertex('progress', object);

const waits = (waiter: Vertex, ...on: Vertex[]): Dependency[] => on.map((one) => [waiter, one]);
const operatorHealth = (status: { name: string }): Vertex => health(operatorResource(status));
const podHealth = ({ pod }: FaultyPod): Vertex => health(resourceOf('Pod', pod));

/** request → Cluster Version Operator; Operator → ClusterVersion → Cluster Version Operator. */
function ofRelease(reader: Reader): Dependency[] {
  const controller = health(readVersionOperator(reader).resource);
  return [
    [vertex('start', VERSION_RESOURCE), controller],
    [health(VERSION_RESOURCE), controller],
    ...updatingOperators(reader).flatMap(({ status }) =>
      waits(progress(operatorResource(status)), progress(VERSION_RESOURCE)),
    ),
  ];
}

/** machine-config → pool → node → machine config controller. */
function ofPools(reader: Reader): Dependency[] {
  const controller = health(readPoolController(reader).resource);
  const machineConfig = operatorHealth({ name: MACHINE_CONFIG });
  const inFlight = notableNodes(reader).filter((node) => isMoving(node) || node.phase === 'failed');
  return [
    [machineConfig, controller],
    ...inFlight.flatMap((node) => waits(progress(nodeResource(node)), controller)),
    ...inFlight.flatMap((node) => (node.pool ? [] : waits(machineConfig, progress(nodeResource(node))))),
    ...reader.update.pools.flatMap((pool) => {
      const own = inFlight.filter((node) => node.pool === pool.name);
      const blocking = unavailableNodesOf(pool, reader);
      const nodes = [...own, ...(blocking?.isReached ? blocking.unavailable : [])];
      // machine-config waits for the control plane's pools, and for any that has failed.
      const hasFailed =
        degradedConditions(pool).length > 0 ||
        pool.build?.state === 'failed' ||
        own.some(({ config }) => config.failed);
      const self = progress(poolResource(pool));
      return [
        ...(pool.controlPlane || hasFailed ? waits(machineConfig, self) : []),
        ...waits(self, ...(pool.unfinished ? [controller] : []), ...nodes.map(nodeResource).map(progress)),
      ];
    }),
  ];
}

/** node → what keeps its pods; pod → the node that it is on; Operator → its guard budget → the control plane. */
function ofProblem(problem: Problem, reader: Reader): Dependency[] {
  const self = vertex(problem.aspect, problem.object);
  const host = problem.fault && awayNodeBehind(problem.fault, reader);
  const draining = isDrainBlocker(problem) ? problem.drains.map(({ node }) => nodeResource(node)) : [];
  const isGuard = 'budgets' in problem && isGuardBudget(problem.budgets[0]);
  const guarded = reader.update.operators.filter(
    ({ name }) => isGuard && problem.object.namespace === `openshift-${name}`,
  );
  const members = isGuard ? downNodes(reader).filter(({ controlPlane }) => controlPlane) : [];
  return [
    ...(problem.fault && host ? waits(podHealth(problem.fault), health(nodeResource(host))) : []),
    ...draining.flatMap((node) => waits(progress(node), self)),
    ...('budgets' in problem ? waits(self, ...[...draining, ...members.map(nodeResource)].map(health)) : []),
    ...guarded.flatMap((status) => waits(operatorHealth(status), self)),
    ...('waiting' in problem ? problem.waiting.flatMap((likely) => waits(health(likely), self)) : []),
    ...('holds' in problem ? problem.holds : []).flatMap((one) => [
      ...waits(health(one), self),
      ...waits(vertex('start', one), self),
    ]),
  ];
}

/** alert that something is down → the Operator and the faults of its namespace. */
function ofAlerts(problems: readonly Problem[], { update }: Reader): Dependency[] {
  const faults = groupBy(problems, ({ object, aspect }) => aspect === 'health' && object.namespace);
  return problems.flatMap((problem) => {
    if (!('alert' in problem) || !reportsOutage(problem.alert) || isOfApplication(problem.alert)) return [];
    const { namespace = '' } = problem.alert.labels;
    const operators = update.operators.filter(({ operator }) => namespacesOf(operator).includes(namespace));
    const objects = (faults.get(namespace) ?? []).map(({ object }) => object);
    return waits(health(problem.object), ...operators.map(operatorHealth), ...objects.map(health));
  });
}

/** Operator → its Deployment and its pods; Operator → the nodes that it likely misses; Operator → Operator. */
function ofOperators(reader: Reader): Dependency[] {
  const { update } = reader;
  const podsOf = (status: OperatorStatus): Vertex[] =>
    operatorFaults(status, reader).map(({ fault }) => podHealth(fault));
  const sufferFrom = (cause: Vertex, operators: readonly OperatorStatus[]): Dependency[] =>
    operators
      .flatMap((status) => [operatorHealth(status), ...podsOf(status)])
      .map((waiter) => [waiter, cause]);
  const own = update.operators.flatMap((status) => {
    const self = operatorHealth(status);
    const faults = operatorFaults(status, reader);
    const likely = missedNodes(status, reader).map((node) =>
      (node.isDown ? health : progress)(nodeResource(node)),
    );
    const deployment = status.deploymentRef ? [health(status.deploymentRef)] : [];
    // A pod that crashes, cannot pull or cannot start has a fault of its own. The others wait for what their Operator does.
    const waiting = faults.filter(
      ({ fault }) => fault.type === 'unschedulable' || fault.type === 'not-ready',
    );
    const operatorPods = faults.filter(({ isOwn }) => isOwn).map(({ fault }) => podHealth(fault));
    return [
      ...waits(self, ...likely, ...deployment, ...podsOf(status)),
      ...waiting.flatMap(({ fault }) => waits(podHealth(fault), self)),
      ...faults.flatMap(({ fault }) => waits(podHealth(fault), ...operatorPods)),
    ];
  });
  const hasNoNodes = update.topology === 'hosted' && update.nodes.length === 0;
  return [
    ...own,
    ...readFailingServices(reader).flatMap(({ provider, dependents }) =>
      sufferFrom(operatorHealth(provider.status), [provider.status, ...dependents]),
    ),
    ...[...nodesFailingOperators(reader)].flatMap(([node, operators]) =>
      sufferFrom(health(nodeResource(node)), operators),
    ),
    ...ingressFollowers(update).flatMap((status) =>
      waits(operatorHealth(status), operatorHealth({ name: 'ingress' })),
    ),
    ...(hasNoNodes ? sufferFrom(health(NODE_POOLS), update.operators) : []),
    ...(hasNoNodes ? waits(health(VERSION_RESOURCE), health(NODE_POOLS)) : []),
  ];
}

/** Gives all that some vertices wait for, directly or not, themselves included. */
export function dependencyGraph(
  problems: readonly Problem[],
  reader: Reader,
): (from: Vertex[]) => Set<Vertex> {
  const all = [
    ofRelease(reader),
    ofPools(reader),
    ofOperators(reader),
    ofAlerts(problems, reader),
    problems.flatMap((one) => ofProblem(one, reader)),
  ];
  const byWaiter = groupBy(all.flat(), ([waiter]) => waiter);
  return (from) => {
    const reached = new Set(from);
    for (const waiter of reached) {
      for (const [, on] of byWaiter.get(waiter) ?? []) reached.add(on);
      // No object makes progress while it is unhealthy.
      reached.add(waiter.replace(/^progress /, 'health '));
    }
    return reached;
  };
}
