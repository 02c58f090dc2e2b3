import { changedAt } from '../cluster/conditions';
import type { DaemonSet, Deployment, Pod } from '../cluster/objects';
import { isPodReady, podCreatedAt, podOwner } from '../cluster/pod-fault';
import { daemonSetsIn, deployment, podsIn } from '../cluster/queries';
import { namespacesOf } from '../cluster/run-levels';
import { sortedByName } from '../shared/ordering';
import { earliest, ifAfter, latest, parseTime, type Time } from '../shared/time';
import { hasFailingDeployment, isAwaited, operatorsReportedSlow } from '../update/awaited-operators';
import { isMoving } from '../update/nodes';
import { isPodOf, levelsBelowEndedAt, reachedBy } from '../update/operator-times';
import type { OperatorStatus } from '../update/operators';
import type { Update } from '../update/update';
import { readRefusedWorkloads, readSlowDisks, type RefusedWorkload } from './operator-errors';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, hasLasted, type Reader, type Reading, SETTLE_MINUTES } from './reader';

/** The workloads of an operator that the update waits for. */
export interface OperatorEvidence {
  status: OperatorStatus;
  /** One for each of its namespaces, its own first. */
  podReadings: Reading<Pod>[];
  /** Its own pods and its operands', less those of other operators that share a namespace. */
  pods: Pod[];
  faults: FaultyPod[];
  deployment: Deployment | undefined;
  /** Those with pods left to replace. */
  rollingDaemonSets: DaemonSet[];
  /** When a rollout that goes pod by pod last replaced one. */
  lastPodReplacedAt: Time;
  /** When the update replaced the operator's own pod, which it does as soon as it reaches it. */
  newPodAt: Time;
  /** When the update reached the operator, by its pod or else by a guess that errs late. */
  reachedAt: Time;
  refusedWorkloads: RefusedWorkload[];
  /** For etcd, the nodes whose disks are too slow. */
  slowDisks: string[];
  gaps: Gap[];
}

const MAX_NAMESPACES = 5;

/** Pods that were never created leave no fault to see, so they are looked for once a wait has lasted this long. */
const REFUSAL_MINUTES = 8;

// An operator's busiest operands come first, in case the list is cut.
const BUSIEST = /-(ovn-kubernetes|sdn|multus)$/;

/** Operands can run a pod on every node, so a large cluster's are read as late as still finds a fault in time. */
const LATEST_OPERAND_MINUTES = 9;
const operandDelay = ({ nodes }: Update): number => (nodes.length > 250 ? LATEST_OPERAND_MINUTES : 4);

export function workloadNamespaces({ operator }: OperatorStatus): string[] {
  const [own, ...operands] = namespacesOf(operator);
  const ranked = operands.sort().sort((a, b) => Number(BUSIEST.test(b)) - Number(BUSIEST.test(a)));
  return own ? [own, ...ranked].slice(0, MAX_NAMESPACES) : [];
}

const ONE_AT_A_TIME = new Set<string | undefined>(['DaemonSet', 'StatefulSet', 'Node']);

function lastReplacementAmong(pods: readonly Pod[], { release, nodes }: Update): Time {
  const createdAt = (pod: Pod): Time => ifAfter(podCreatedAt(pod), release.startedAt);
  const replaced = pods.filter(
    (pod) => ONE_AT_A_TIME.has(podOwner(pod)?.kind) && isPodReady(pod) && createdAt(pod),
  );
  if (replaced.length === 0) return undefined;
  // A new node's pods are no sign of a rollout.
  const newNodes = new Set(
    nodes
      .filter(({ node }) => ifAfter(parseTime(node.metadata.creationTimestamp), release.startedAt))
      .map(({ name }) => name),
  );
  return latest(replaced.filter(({ spec }) => !newNodes.has(spec?.nodeName ?? '')).map(createdAt));
}

function readNewPodTime({ home }: OperatorStatus, reader: Reader): Time {
  const pods = home ? reader.ask(podsIn(home.namespace)).items.filter((pod) => isPodOf(home, pod)) : [];
  return earliest(pods.map((pod) => ifAfter(podCreatedAt(pod), reader.update.release.startedAt)));
}

/** A dump has no trace of a namespace with no pods, so one operand namespace that it holds speaks for the rest. */
function podGaps([own, ...operands]: readonly Reading[]): Gap[] {
  const hasOperands = operands.some(({ state }) => state === 'ready');
  return gapsIn(...(own ? [own] : []), ...operands.filter(({ state }) => !hasOperands || state !== 'absent'));
}

export function readOperator(
  status: OperatorStatus,
  reader: Reader,
  withOperands: boolean,
): Omit<OperatorEvidence, 'reachedAt'> {
  const { update } = reader;
  const { home } = status;
  const namespaces = workloadNamespaces(status);
  const podReadings = namespaces.map((namespace, index) =>
    reader.ask(podsIn(namespace), withOperands || index === 0),
  );
  const neighbours = update.operators.flatMap((other) =>
    other.home && other.name !== status.name && namespaces.includes(other.home.namespace) ? [other.home] : [],
  );
  const pods = podReadings
    .flatMap(({ items }) => items)
    .filter((pod) => !neighbours.some((other) => isPodOf(other, pod)));
  const own = home && reader.ask(deployment(home.namespace, home.deployment), withOperands);
  const daemonSets = namespaces.map((namespace) => reader.ask(daemonSetsIn(namespace), withOperands));
  // Many namespaces have no DaemonSet, and a dump need not hold the Deployment beside its pods.
  const workloadGaps = gapsIn(...(own ? [own] : []), ...daemonSets).filter(({ state }) => state !== 'absent');
  const rollingDaemonSets = sortedByName(daemonSets.flatMap(({ items }) => items)).filter(
    ({ status: counts }) => (counts?.updatedNumberScheduled ?? 0) < (counts?.desiredNumberScheduled ?? 0),
  );
  const [lastPodReplacedAt, newPodAt] = [lastReplacementAmong(pods, update), readNewPodTime(status, reader)];
  const stillSince = latest([lastPodReplacedAt, newPodAt, changedAt(status.trouble), update.startedAt]);
  const isStill =
    withOperands && !update.nodes.some(isMoving) && hasLasted(stillSince, REFUSAL_MINUTES, reader.now);
  return {
    status,
    podReadings,
    pods,
    faults: readFaultyPods(pods, reader),
    deployment: own?.items[0],
    rollingDaemonSets,
    lastPodReplacedAt,
    newPodAt,
    refusedWorkloads: isStill ? readRefusedWorkloads(namespaces, rollingDaemonSets, reader) : [],
    slowDisks: readSlowDisks(status, reader),
    gaps: [...podGaps(podReadings), ...workloadGaps],
  };
}

/** The operators that are updating, or that the update waits for although they have updated. */
export function readOperators(reader: Reader): Map<string, OperatorEvidence> {
  const { update, now } = reader;
  const slow = operatorsReportedSlow(update, now);
  const isSuspect = (status: OperatorStatus): boolean =>
    slow.includes(status.name) ||
    hasFailingDeployment(status, update) ||
    (status.trouble !== undefined && hasLasted(changedAt(status.trouble), SETTLE_MINUTES, now));
  const awaited = update.operators
    .filter((status) => isAwaited(status, update) && (status.state === 'updating' || isSuspect(status)))
    .sort((a, b) => Number(isSuspect(b)) - Number(isSuspect(a)));
  const newPods = new Map(awaited.map((status) => [status.name, readNewPodTime(status, reader)]));
  return new Map(
    awaited.map((status) => {
      const reachedAt = reachedBy(status, update, newPods);
      // With no pod to date it, the wait may have begun as soon as the levels below ended.
      const mayHaveBegun =
        newPods.get(status.name) ?? earliest([reachedAt, levelsBelowEndedAt(status, update)]);
      const withOperands =
        isSuspect(status) ||
        hasLasted(reachedAt, operandDelay(update), now) ||
        hasLasted(mayHaveBegun, LATEST_OPERAND_MINUTES, now);
      return [status.name, { ...readOperator(status, reader, withOperands), reachedAt }];
    }),
  );
}
