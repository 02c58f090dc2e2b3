import { faultAdvice } from '../../advice/causes';
import { missingSentence } from '../../advice/missing-data';
import { changedAt, conditionsOf, eventTime } from '../../cluster/conditions';
import type { ClusterOperator, Event, MachineConfigPool, Node, Pod } from '../../cluster/objects';
import { hasPodFinished, isPodReady, mainContainer, podFault } from '../../cluster/pod-fault';
import { type Resource, resourceOf } from '../../cluster/resource';
import { withCause } from '../../diagnosis/detect/workload/pod-faults';
import type { MissingData } from '../../diagnosis/reader';
import { sortedByName } from '../../shared/ordering';
import type { Translate } from '../../shared/text';
import type { Time } from '../../shared/time';
import type { Diagnosis } from '../diagnose';
import { drawerReader } from '../needed-queries';

/** A list with the state of its sources, so that an empty one is never taken for "none" when it means "unread". */
export interface Entries<T> {
  items: T[];
  isLoading: boolean;
  /** What could not be read. */
  unreadText: string | undefined;
}

/** A condition or an event. */
export interface Statement {
  title: string;
  subtitle: string | undefined;
  at: Time;
  message: string;
}

const MAX_EVENTS = 30;

export function toEntries<T>(items: T[], missing: readonly MissingData[], t: Translate): Entries<T> {
  const unreadable = missing.filter(({ state }) => state !== 'loading');
  return { items, isLoading: unreadable.length < missing.length, unreadText: missingSentence(unreadable, t) };
}

export const conditionStatements = (object: ClusterOperator | Node | MachineConfigPool): Statement[] =>
  conditionsOf(object).map((condition) => ({
    title: `${condition.type}=${condition.status}`,
    subtitle: condition.reason,
    at: changedAt(condition),
    message: condition.message ?? '',
  }));

/** Newest first. */
export const eventStatements = (events: readonly Event[]): Statement[] =>
  events
    .map((event) => ({
      title: event.reason ?? '',
      subtitle: event.involvedObject?.name,
      at: eventTime(event),
      message: event.message ?? '',
    }))
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, MAX_EVENTS);

export interface ContainerLog {
  pod: Resource;
  container: string;
  /** The container crash-loops, so its previous run says why. */
  previous: boolean;
}

export interface PodEntry {
  resource: Resource;
  state: 'ready' | 'not-ready' | 'terminating';
  fault: string | undefined;
  /** Of the failing container, or else of the main one. */
  log: ContainerLog | undefined;
  /** That container fails and has run, so its log may say why. */
  isLogTelling: boolean;
}

const MAX_PODS = 100;

function podEntry(pod: Pod, diagnosis: Diagnosis): PodEntry {
  const { update, now } = diagnosis;
  const resource = resourceOf('Pod', pod);
  const fault = podFault(pod, now, update.startedAt);
  const container = fault?.container?.name ?? mainContainer(pod);
  const previous = fault?.type === 'crash-loop';
  const running = isPodReady(pod) ? 'ready' : 'not-ready';
  return {
    resource,
    state: pod.metadata.deletionTimestamp ? 'terminating' : running,
    fault: fault && faultAdvice(withCause(fault, [], drawerReader(diagnosis)), diagnosis).detail,
    log: container ? { pod: resource, container, previous } : undefined,
    isLogTelling: previous || fault?.type === 'not-ready',
  };
}

/** Unready pods first. Finished ones, such as installers, say nothing about now. */
export function podEntries(pods: readonly Pod[], diagnosis: Diagnosis): PodEntry[] {
  const running = sortedByName(pods.filter((pod) => !hasPodFinished(pod)));
  return [...running.filter((pod) => !isPodReady(pod)), ...running.filter(isPodReady)]
    .slice(0, MAX_PODS)
    .map((pod) => podEntry(pod, diagnosis));
}
