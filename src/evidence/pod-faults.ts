import { eventTime } from '../cluster/conditions';
import { errorIn, type KnownError } from '../cluster/messages/errors';
import type { Event, Pod } from '../cluster/objects';
import { type PodFault, podFault } from '../cluster/pod-fault';
import { claimsIn, eventsAbout, VERSION_OPERATOR_NAMESPACE, warningsIn } from '../cluster/queries';
import type { Resource } from '../cluster/resource';
import { namespacesOf } from '../cluster/run-levels';
import { isPlatformNamespace } from '../cluster/safeguards';
import { groupBy, sortedByName } from '../shared/ordering';
import type { Update } from '../update/update';
import { hasLasted, type Reader, SETTLE_MINUTES } from './reader';

/** The PersistentVolumeClaim that keeps a pod from being scheduled. */
export interface Claim {
  resource: Resource;
  problem: 'deleting' | 'missing' | 'unbound' | 'elsewhere';
}

export interface FaultyPod extends PodFault {
  /** The event that tells most about the fault. */
  event: Event | undefined;
  error: KnownError | undefined;
  claim: Claim | undefined;
  /** The nodes that turn the pod away for want of disk space. */
  fullNodes: string[];
  /** It belongs to the release, and not to an add-on or an application. */
  isOfRelease: boolean;
}

export const newestFirst = (events: readonly Event[]): Event[] =>
  sortedByName(events).sort((a, b) => (eventTime(b) ?? 0) - (eventTime(a) ?? 0));

export const eventText = ({ reason = '', message = '' }: Event): string => `${reason}: ${message}`;

/** A pull that says nothing for this long has hung. It takes a query for each pod, so a few examples will do. */
const PULL_MINUTES = 10;
const MAX_SILENT_PODS = 3;

// The kubelet repeats these between its tries, and they give no cause.
const ONLY_WAITING = /^(Back-off |Error: (ImagePullBackOff|ErrImagePull)$)/;

const CLAIM_PROBLEMS: [Claim['problem'], RegExp][] = [
  ['deleting', /persistentvolumeclaim "([^"]{1,253})" is being deleted/],
  ['missing', /persistentvolumeclaim "([^"]{1,253})" not found/],
  ['unbound', /unbound (?:immediate )?PersistentVolumeClaims|available persistent volumes to bind/],
  ['elsewhere', /volume node affinity conflict|PersistentVolume's node affinity/],
];

function readClaim({ pod, text }: PodFault, reader: Reader): Claim | undefined {
  const [problem, sign] = CLAIM_PROBLEMS.find(([, pattern]) => pattern.test(text)) ?? [];
  if (!problem) return undefined;
  const { namespace = '' } = pod.metadata;
  const used = pod.spec?.volumes?.flatMap((volume) => volume.persistentVolumeClaim?.claimName ?? []) ?? [];
  const bound = reader
    .ask(claimsIn(namespace), problem === 'unbound' && used.length > 1)
    .items.filter(({ status }) => status?.phase === 'Bound');
  const name =
    sign?.exec(text)?.[1] ?? used.find((one) => !bound.some(({ metadata }) => metadata.name === one));
  return name ? { resource: { kind: 'PersistentVolumeClaim', name, namespace }, problem } : undefined;
}

// Newer schedulers do not say which taint it was.
const fullNodesFor = ({ text }: PodFault, { update }: Reader): string[] =>
  /disk-pressure|untolerated taint\(s\)/.test(text)
    ? update.nodes
        .filter(({ config }) => config.ready && config.pressure === 'DiskPressure')
        .map(({ name }) => name)
    : [];

// An operator may have a failing pod on each of thousands of nodes.
const releaseNamespaces = new WeakMap<Update, Set<string | undefined>>();

/** Add-ons have `openshift-*` namespaces too, so those of the cluster Operators are what tells. */
export function isReleaseNamespace(namespace: string | undefined, update: Update): boolean {
  if (!isPlatformNamespace(namespace) || namespace === 'openshift-operators') return false;
  const all =
    releaseNamespaces.get(update) ??
    new Set<string | undefined>([
      VERSION_OPERATOR_NAMESPACE,
      ...update.operators.flatMap(({ operator }) => namespacesOf(operator)),
    ]);
  releaseNamespaces.set(update, all);
  return update.operators.length === 0 || all.has(namespace);
}

/** With no events, the cause is what the pod's own status says. */
export function withCause(fault: PodFault, events: readonly Event[], update: Update): FaultyPod {
  const exit = fault.container?.state?.terminated ?? fault.container?.lastState?.terminated;
  const telling = events.filter(({ message = '' }) => !ONLY_WAITING.test(message));
  // A probe that is refused says only that the container is not up.
  const errorOf = (event: Event): KnownError | undefined =>
    /^(Unhealthy|ProbeError)$/.test(event.reason ?? '')
      ? undefined
      : errorIn(eventText(event), event.reason === 'FailedCreatePodSandBox' ? 'host' : 'pod');
  // The first tries of a pod that crashes can have failed for a reason that has passed.
  const event = (fault.type === 'crash-loop' ? undefined : telling.find(errorOf)) ?? telling[0] ?? events[0];
  const error =
    fault.type === 'crash-loop'
      ? errorIn(exit?.reason === 'OOMKilled' ? exit.reason : exit?.message?.slice(-2000))
      : (errorIn(fault.text) ?? (event && fault.type !== 'not-ready' ? errorOf(event) : undefined));
  return {
    ...fault,
    event,
    error,
    claim: undefined,
    fullNodes: [],
    isOfRelease: isReleaseNamespace(fault.pod.metadata.namespace, update),
  };
}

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
  const warnings = new Map<string, Map<string | undefined, Event[]>>();
  const warningsOf = ({ metadata: { name, namespace = '' } }: Pod): Event[] => {
    const byName =
      warnings.get(namespace) ??
      groupBy(reader.ask(warningsIn(namespace)).items, ({ involvedObject }) => involvedObject?.name);
    warnings.set(namespace, byName);
    return newestFirst(byName.get(name) ?? []);
  };
  let silentPods = 0;

  return sortedByName([...faults.keys()]).flatMap((pod) => {
    const fault = faults.get(pod);
    if (!fault) return [];
    if (fault.type === 'unschedulable')
      return [
        {
          ...withCause(fault, [], reader.update),
          claim: readClaim(fault, reader),
          fullNodes: fullNodesFor(fault, reader),
        },
      ];
    // Only events tell why a pod is stuck before it starts.
    const needsEvents = fault.type !== 'crash-loop' && hasLasted(fault.since, SETTLE_MINUTES, reader.now);
    const events = needsEvents ? warningsOf(pod) : [];
    const mayBePulling =
      fault.type === 'creating' &&
      hasLasted(fault.since, PULL_MINUTES, reader.now) &&
      silentPods++ < MAX_SILENT_PODS;
    const { name, namespace = '' } = pod.metadata;
    const [last] = newestFirst(reader.ask(eventsAbout(namespace, name), mayBePulling).items);
    const hasHung = last?.reason === 'Pulling' && hasLasted(eventTime(last), PULL_MINUTES, reader.now);
    return [withCause(fault, hasHung ? [last] : events, reader.update)];
  });
}
