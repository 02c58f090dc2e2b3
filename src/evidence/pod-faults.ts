import { eventTime } from '../cluster/conditions';
import type { Event, Pod } from '../cluster/objects';
import { sortedByName } from '../cluster/ordering';
import { type PodFault, podFault } from '../cluster/pod-fault';
import { warningsIn } from '../cluster/queries';
import { hasLasted, type Reader, SETTLE_MINUTES } from './reader';

export interface FaultyPod extends PodFault {
  /** The newest warning about the pod. */
  event: Event | undefined;
}

export const newestFirst = (events: readonly Event[]): Event[] =>
  sortedByName(events).sort((a, b) => (eventTime(b) ?? 0) - (eventTime(a) ?? 0));

/** The pods that should be running and are not, in order of name. Restarts count as age only after `start`. */
export function readFaultyPods(
  pods: readonly Pod[],
  reader: Reader,
  start = reader.update.startedAt,
): FaultyPod[] {
  const faults = new Map(
    pods.flatMap((pod) => {
      const fault = podFault(pod, reader.now, start);
      return fault ? [[pod, fault] as const] : [];
    }),
  );
  return sortedByName([...faults.keys()]).flatMap((pod) => {
    const fault = faults.get(pod);
    if (!fault) return [];
    // Only events tell why a pod is stuck before it starts.
    const needsEvents =
      (fault.type === 'creating' || fault.type === 'not-ready') &&
      hasLasted(fault.since, SETTLE_MINUTES, reader.now);
    const { items } = reader.ask(warningsIn(pod.metadata.namespace ?? ''), needsEvents);
    const [event] = newestFirst(
      items.filter(({ involvedObject }) => involvedObject?.name === pod.metadata.name),
    );
    return [{ ...fault, event }];
  });
}
