import { eventTime } from '../cluster/conditions';
import type { Pod } from '../cluster/objects';
import { podOwner } from '../cluster/pod-fault';
import { eventsOfNode, MACHINE_CONFIG_NAMESPACE, machineConfigNode, podsOn } from '../cluster/queries';
import { isDraining } from '../update/draining';
import { type NodeRecords, poolStartOf } from '../update/node-steps';
import { isMoving, type NodeStatus } from '../update/nodes';
import { poolLastMoved } from '../update/pools';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, hasLasted, type Reader, type Reading, SETTLE_MINUTES } from './reader';

export const DAEMON = 'machine-config-daemon';

/** A node that has failed, or whose step is taking a while. */
export interface NodeEvidence {
  node: NodeStatus;
  pods: Reading<Pod>;
  /** Its machine config daemon. */
  daemon: Pod | undefined;
  daemonFault: FaultyPod | undefined;
  records: NodeRecords;
  /** Of the records, which also hold the errors of a drain. */
  recordGaps: Gap[];
}

/** A failed node states its own fault. Reading more adds only a date and a link, so a few examples will do. */
const MAX_FAILED_NODES = 12;

/** With more nodes in flight, some healthy one is always a few minutes in, and following each would never end. */
const MANY_NODES = 12;
const MANY_NODES_SETTLE_MINUTES = 8;

const RECORDS_AFTER_MINUTES = 30;

const isDaemon = (pod: Pod): boolean =>
  pod.metadata.namespace === MACHINE_CONFIG_NAMESPACE &&
  !pod.metadata.deletionTimestamp &&
  (pod.metadata.labels?.['k8s-app'] ?? podOwner(pod)?.name) === DAEMON;

export function readNode(node: NodeStatus, reader: Reader, wantsRecords: boolean): NodeEvidence {
  // The machine config operator keeps these records, and a hosted cluster has none.
  const isHosted = reader.update.topology === 'hosted';
  const needsRecords = wantsRecords && !isHosted;
  const pods = reader.ask(podsOn(node.name));
  const daemon = pods.items.find(isDaemon);
  const events = reader.ask(eventsOfNode(node.name), needsRecords);
  const current = reader.ask(machineConfigNode(node.name), needsRecords);
  // MachineConfigNode was v1alpha1 before 4.19, and older clusters have none.
  const older = reader.ask(machineConfigNode(node.name, 'v1alpha1'), current.state === 'absent');
  const start = poolStartOf(node, reader.update) ?? 0;
  return {
    node,
    pods,
    daemon,
    daemonFault: readFaultyPods(daemon ? [daemon] : [], reader)[0],
    records: {
      events: events.items.filter((event) => (eventTime(event) ?? start) >= start),
      configNode: current.items[0] ?? older.items[0],
    },
    recordGaps: isHosted ? [] : gapsIn(events, ...(current.state === 'absent' ? [] : [current])),
  };
}

/** The nodes to look into, longest drains first. Only what nodes themselves say decides it. */
function nodesToRead({ update, now }: Reader): NodeStatus[] {
  const moving = update.nodes.filter(isMoving);
  const areMany = moving.length > MANY_NODES;
  const lastMoves = new Map(areMany ? update.pools.map((pool) => [pool.name, poolLastMoved(pool)]) : []);
  const isLingering = (node: NodeStatus): boolean => {
    const since = node.since ?? node.config.cordonedAt;
    return areMany && !isDraining(node)
      ? hasLasted(since ?? lastMoves.get(node.pool ?? ''), MANY_NODES_SETTLE_MINUTES, now)
      : hasLasted(since, SETTLE_MINUTES, now);
  };
  const failed = update.nodes.filter(({ phase }) => phase === 'failed');
  return [
    ...moving.filter((node) => (node.config.ready || isDraining(node)) && isLingering(node)),
    ...failed.filter(isDraining),
    ...failed.filter((node) => !isDraining(node)).slice(0, MAX_FAILED_NODES),
  ].sort(
    (a, b) =>
      Number(isDraining(b)) - Number(isDraining(a)) ||
      (a.config.cordonedAt ?? now) - (b.config.cordonedAt ?? now),
  );
}

export function readNodes(reader: Reader): Map<string, NodeEvidence> {
  const needsRecords = (node: NodeStatus): boolean =>
    isDraining(node) ||
    node.phase === 'failed' ||
    hasLasted(node.config.cordonedAt, RECORDS_AFTER_MINUTES, reader.now);
  return new Map(nodesToRead(reader).map((node) => [node.name, readNode(node, reader, needsRecords(node))]));
}
