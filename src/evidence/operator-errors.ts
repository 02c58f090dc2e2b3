// What lies behind an operator's complaint when its pods do not tell.
import { changedAt, conditionIf, eventTime } from '../cluster/conditions';
import { errorIn } from '../cluster/messages/errors';
import { slowDisksIn } from '../cluster/messages/objects';
import type { DaemonSet } from '../cluster/objects';
import { warningsIn } from '../cluster/queries';
import { type Resource, resourceOf } from '../cluster/resource';
import { sortedByName } from '../shared/ordering';
import { parseTime, type Time } from '../shared/time';
import type { OperatorStatus } from '../update/operators';
import { newestFirst } from './pod-faults';
import { hasLasted, type Reader } from './reader';

/** A workload whose pods the API server does not admit. */
export interface RefusedWorkload {
  resource: Resource;
  message: string | undefined;
  since: Time;
}

/** A controller that cannot create a pod tries again within this many minutes. */
const RETRY_MINUTES = 20;

export function readRefusedWorkloads(
  namespaces: readonly string[],
  rolling: readonly DaemonSet[],
  reader: Reader,
): RefusedWorkload[] {
  const replicaSets = namespaces.flatMap(
    (namespace) => reader.ask({ kind: 'ReplicaSet', namespace, listOnly: true }).items,
  );
  const ofDeployments = sortedByName(replicaSets).flatMap((replicaSet) => {
    const failure =
      replicaSet.spec?.replicas === 0 ? undefined : conditionIf(replicaSet, 'ReplicaFailure', 'True');
    const resource = resourceOf('ReplicaSet', replicaSet);
    return failure ? [{ resource, message: failure.message, since: changedAt(failure) }] : [];
  });
  // A DaemonSet has no such condition.
  const ofDaemonSets = rolling.flatMap((daemonSet) => {
    const resource = resourceOf('DaemonSet', daemonSet);
    const event = newestFirst(reader.ask(warningsIn(resource.namespace ?? '')).items).find(
      ({ reason, involvedObject }) => reason === 'FailedCreate' && involvedObject?.name === resource.name,
    );
    return event && !hasLasted(eventTime(event), RETRY_MINUTES, reader.now)
      ? [{ resource, message: event.message, since: parseTime(event.firstTimestamp) ?? eventTime(event) }]
      : [];
  });
  return [...ofDeployments, ...ofDaemonSets];
}

/** The etcd operator's condition says that a disk is slow, and only its events say whose. */
export function readSlowDisks({ home, trouble }: OperatorStatus, reader: Reader): string[] {
  if (!home || errorIn(trouble?.message)?.family !== 'disk-slow') return [];
  const events = newestFirst(reader.ask(warningsIn(home.namespace)).items);
  return events.map(({ message }) => slowDisksIn(message)).find((nodes) => nodes.length > 0) ?? [];
}
