import type { DaemonSet, Pod } from '../cluster/objects';
import { sortedByName } from '../cluster/ordering';
import { isPodReady, podCreatedAt, podOwner } from '../cluster/pod-fault';
import { daemonSetsIn, podsIn } from '../cluster/queries';
import { MACHINE_CONFIG, namespacesOf } from '../cluster/run-levels';
import { read, type Snapshot } from '../cluster/snapshot';
import { ifAfter, latest, MINUTE, minutesBetween, parseTime, type Time } from '../cluster/time';
import { isPodOf } from '../update/operator-times';
import type { OperatorStatus } from '../update/operators';
import { poolLastMoved } from '../update/pools';
import type { Update } from '../update/update';
import type { Context } from './finding';
import { ADVANCING_MINUTES, GRACE } from './grace';
import { durationText } from './phrases';

const MAX_NAMESPACES = 5;

// An operator's busiest operands come first, in case the list is cut.
const BUSIEST = /-(ovn-kubernetes|sdn|multus)$/;

export function workloadNamespaces({ operator }: OperatorStatus): string[] {
  const [own, ...operands] = namespacesOf(operator);
  const ranked = operands.sort().sort((a, b) => Number(BUSIEST.test(b)) - Number(BUSIEST.test(a)));
  return own ? [own, ...ranked].slice(0, MAX_NAMESPACES) : [];
}

/** The operator's own pods and its operands', less those of the other operators that share a namespace. */
export function podsOfOperator(status: OperatorStatus, update: Update, snapshot: Snapshot): Pod[] {
  const namespaces = workloadNamespaces(status);
  const neighbours = update.operators.flatMap(({ name, home }) =>
    home && name !== status.name && namespaces.includes(home.namespace) ? [home] : [],
  );
  const pods = namespaces.flatMap((namespace) => read(snapshot, podsIn(namespace)).items);
  return pods.filter((pod) => !neighbours.some((home) => isPodOf(home, pod)));
}

export const rollingDaemonSets = (status: OperatorStatus, snapshot: Snapshot): DaemonSet[] =>
  sortedByName(
    workloadNamespaces(status).flatMap((namespace) => read(snapshot, daemonSetsIn(namespace)).items),
  ).filter(
    ({ status: counts }) => (counts?.updatedNumberScheduled ?? 0) < (counts?.desiredNumberScheduled ?? 0),
  );

const ONE_AT_A_TIME = new Set<string | undefined>(['DaemonSet', 'StatefulSet', 'Node']);

/** When a rollout that goes pod by pod last replaced one. A new node's pods are no sign of that. */
export function lastPodReplacedAt(status: OperatorStatus, { update, snapshot }: Context): Time {
  const start = update.release.startedAt;
  const newNodes = new Set(
    update.nodes
      .filter(({ node }) => ifAfter(parseTime(node.metadata.creationTimestamp), start))
      .map(({ name }) => name),
  );
  const replaced = podsOfOperator(status, update, snapshot).filter(
    (pod) =>
      ONE_AT_A_TIME.has(podOwner(pod)?.kind) && isPodReady(pod) && !newNodes.has(pod.spec?.nodeName ?? ''),
  );
  return latest(replaced.map((pod) => ifAfter(podCreatedAt(pod), start)));
}

/** The evidence that an operator is moving, pod by pod or node by node, if there is any. */
export function advanceOf(status: OperatorStatus, context: Context): string | undefined {
  const { update, snapshot, now, t } = context;
  const ago = (time: number): string => durationText(minutesBetween(time, now), t);
  const pool =
    status.name === MACHINE_CONFIG
      ? update.pools.find(({ controlPlane, targeted }) => controlPlane && targeted)
      : undefined;
  if (pool) {
    const moved = ifAfter(poolLastMoved(pool), now - GRACE.nodeDown.warn * MINUTE);
    return moved === undefined
      ? undefined
      : t('{{done}} of {{total}} control plane nodes are updated, and one moved {{time}} ago.', {
          done: pool.done,
          total: pool.total,
          time: ago(moved),
        });
  }
  const replaced = ifAfter(lastPodReplacedAt(status, context), now - ADVANCING_MINUTES * MINUTE);
  if (replaced === undefined) return undefined;
  const [rolling] = rollingDaemonSets(status, snapshot);
  if (!rolling) return t('It last replaced a pod {{time}} ago.', { time: ago(replaced) });
  return t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, the last {{time}} ago.', {
    name: rolling.metadata.name,
    done: rolling.status?.updatedNumberScheduled ?? 0,
    total: rolling.status?.desiredNumberScheduled,
    time: ago(replaced),
  });
}
