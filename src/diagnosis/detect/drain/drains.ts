import { conditionOf } from '../../../cluster/conditions';
import { type EvictionBlock, isVirtualMachinePod, mustLeave, obstacleFor } from '../../../cluster/eviction';
import { type DrainError, drainErrorsIn } from '../../../cluster/messages/drain';
import type { Pod, PodDisruptionBudget, VirtualMachineInstance } from '../../../cluster/objects';
import { hasPodFinished } from '../../../cluster/pod-fault';
import { podsOn } from '../../../cluster/queries';
import { namespaceOf, nodeResource, ownerOf, qualifiedName, type Resource } from '../../../cluster/resource';
import { selectedBy } from '../../../cluster/selectors';
import { groupBy, groupByEach, sortedByName, uniqueBy } from '../../../shared/ordering';
import { earliest, hasLasted, parseTime, type Time } from '../../../shared/time';
import { stepStartedAt } from '../../../update/node-steps';
import { isDraining } from '../../../update/nodes';
import type { NodeStatus } from '../../../update/update';
import { GRACE } from '../../grace';
import { type MissingData, missingIn, type QueryResult, type Reader, readOnce } from '../../reader';
import type { Facts } from '../detector';
import { newestFirst } from '../message';
import { type NodeEvidence, notableNodes, readNodes } from '../node/evidence';
import { awaitsRefusedReplica } from './replicas';

/** A pod that a drain has to remove. A drain under way and the forecast of one judge it alike. */
export interface Eviction {
  pod: Pod;
  /** Undefined when nothing that was read holds the pod. */
  blockedBy?: EvictionBlock;
  /** Those that select the pod. */
  budgets: PodDisruptionBudget[];
  vm?: VirtualMachineInstance;
  missing: MissingData[];
}

export interface Drain {
  node: NodeStatus;
  since: Time;
  pods: QueryResult<Pod>;
  /** One for each pod that has yet to leave. */
  evictions: Eviction[];
  /** The pods that the drain's own errors name, less any that are seen to have left. */
  errors: DrainError[];
  missing: MissingData[];
}

/** What keeps pods on their nodes or costs a workload, whether a drain has met it or has yet to. */
export interface DrainBlocker extends Facts {
  /** The object to act on. */
  cause: Resource;
  /** Empty where they are not known, or where any node is meant. */
  nodes: string[];
  /** The drains under way that have met it. Empty while it lies ahead. */
  drains: Drain[];
  /** `may-block` where that depends on what cannot be read, such as an unknown Operator's conduct. */
  effect: 'blocks' | 'may-block' | 'loses';
}

export const aheadOf = (nodes: string[], cause: Resource, effect: DrainBlocker['effect']): DrainBlocker => ({
  object: cause,
  acceptAs: qualifiedName(cause),
  cause,
  nodes,
  drains: [],
  effect,
});

export const metBy = (drain: Drain, cause: Resource): DrainBlocker => ({
  object: cause,
  related: [nodeResource(drain.node)],
  since: drain.since,
  cause,
  nodes: [drain.node.name],
  drains: [drain],
  effect: 'blocks',
});

export const errorPod = ({ pod, namespace }: DrainError): Resource => ({ kind: 'Pod', name: pod, namespace });

export function readEvictions(pods: readonly Pod[], reader: Reader): Eviction[] {
  const left = pods.filter(
    (pod) => mustLeave(pod) && (!hasPodFinished(pod) || pod.metadata.deletionTimestamp),
  );
  const byNamespace = groupBy(sortedByName(left), namespaceOf);
  return [...byNamespace].flatMap(([namespace, members]) => {
    const isAnyKept = members.some(({ metadata }) => !metadata.deletionTimestamp);
    const all = reader.ask({ kind: 'PodDisruptionBudget', namespace }, isAnyKept);
    const covering = groupByEach(all.items, ({ spec }) => selectedBy(spec?.selector, members));
    return members.map((pod): Eviction => {
      if (pod.metadata.deletionTimestamp) return { pod, blockedBy: 'terminating', budgets: [], missing: [] };
      const budgets = covering.get(pod) ?? [];
      const vms = reader.ask({ kind: 'VirtualMachineInstance', namespace }, isVirtualMachinePod(pod));
      const blockedBy = obstacleFor(pod, budgets);
      const isWaiting =
        blockedBy === 'impossible-budget' && budgets.some((one) => awaitsRefusedReplica(one, reader));
      return {
        pod,
        blockedBy: isWaiting ? 'budget-at-zero' : blockedBy,
        budgets,
        vm: vms.items.find(({ metadata }) => metadata.name === ownerOf(pod)?.name),
        missing: missingIn(isVirtualMachinePod(pod) ? vms : all),
      };
    });
  });
}

function drainErrors({ node, pods, records }: NodeEvidence): DrainError[] {
  const messages = [
    conditionOf(records.configNode, 'Drained')?.message,
    ...newestFirst(records.events).map(({ message }) => message),
    node.config.reason,
  ];
  // A refusal is over once the pod has been evicted.
  const isStillThere = ({ pod, namespace, terminating }: DrainError): boolean =>
    pods.state !== 'ready' ||
    pods.items.some(
      ({ metadata }) =>
        metadata.name === pod &&
        metadata.namespace === namespace &&
        (terminating || !metadata.deletionTimestamp),
    );
  const errors = messages
    .flatMap((message) => drainErrorsIn(message))
    .sort((a, b) => Number(!a.webhook) - Number(!b.webhook));
  return uniqueBy(errors, ({ namespace, pod }) => `${namespace}/${pod}`).filter(isStillThere);
}

export function readDrain(evidence: NodeEvidence, reader: Reader): Drain {
  const { node, pods, records, missingRecords } = evidence;
  const evictions = readEvictions(pods.items, reader);
  // A pod that nothing holds should be gone, and only the drain's own errors can say why it is not.
  const unexplained = evictions.some(({ blockedBy }) => !blockedBy) ? missingRecords : [];
  const missing = [...missingIn(pods), ...evictions.flatMap((one) => one.missing), ...unexplained];
  const since = stepStartedAt(node, reader.update, records);
  return { node, since, pods, evictions, errors: drainErrors(evidence), missing };
}

/** Every drain under way. One that has only just begun is not looked into, and says so. */
export const readDrains = readOnce((reader): Drain[] =>
  notableNodes(reader)
    .filter(isDraining)
    .map((node) => {
      const evidence = readNodes(reader).get(node.name);
      if (evidence) return readDrain(evidence, reader);
      const pods = reader.ask(podsOn(node.name), false);
      const since = stepStartedAt(node, reader.update);
      return { node, since, pods, evictions: [], errors: [], missing: missingIn(pods) };
    }),
);

/** The pods that drains under way wait for because of that obstacle. */
export const heldBy = (blockedBy: EvictionBlock, reader: Reader): (Eviction & { drain: Drain })[] =>
  readDrains(reader).flatMap((drain) =>
    drain.evictions.filter((one) => one.blockedBy === blockedBy).map((one) => ({ ...one, drain })),
  );

/**
 * The drain waits only for pods that are within their own grace period, however long that is. That accounts
 * for those pods alone, and only since their eviction.
 */
export function waitsOnlyForGracePeriods({ evictions, since }: Drain, now: number): boolean {
  const pods = evictions.map(({ pod }) => pod.metadata);
  const ends = pods.map(({ deletionTimestamp }) => parseTime(deletionTimestamp) ?? 0);
  const firstEviction = earliest(
    pods.map((pod, index) => (ends[index] ?? 0) - 1000 * (pod.deletionGracePeriodSeconds ?? Infinity)),
  );
  return (
    firstEviction !== undefined &&
    ends.every((end) => end > now) &&
    !hasLasted(since, GRACE.slowDrain.warn, firstEviction)
  );
}
