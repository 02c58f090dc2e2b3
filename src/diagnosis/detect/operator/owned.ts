// What an Operator that has stood still for a while owns, apart from the pods that should be running.
import { changedAt, changedTo, conditionIf, conditionText } from '../../../cluster/conditions';
import type { Kind, ObjectOf } from '../../../cluster/kinds';
import { says } from '../../../cluster/messages/phrases';
import type { ClusterObject, Pod } from '../../../cluster/objects';
import { containersOf, hasPodFinished, isBroken, isPodOf, lastOutput } from '../../../cluster/pod-fault';
import { ownerOf, type Resource, resourceOf } from '../../../cluster/resource';
import { uniqueBy } from '../../../shared/ordering';
import { createdAt, hasLasted, parseTime, type Time } from '../../../shared/time';
import { nodeNamed, type OperatorStatus } from '../../../update/update';
import { GRACE } from '../../grace';
import { type Reader, readOnce } from '../../reader';
import { type Message, readMessage } from '../message';
import { isPresent } from '../workload/pod-faults';
import { type OperatorEvidence, operatorMessage, readOperators, workloadNamespaces } from './evidence';
import { STATIC_POD_OPERATORS } from './missing-nodes';

/** The latest run of a Job, or of a static pod's installer on one node. */
export interface FailedRun {
  resource: Resource;
  pod: Pod | undefined;
  owner: { kind: string; name: string } | undefined;
  since: Time;
  output: string | undefined;
  /** Its output as a present error, if it has only just ended. */
  message: Message | undefined;
  /** The Operator's own message is about it. */
  isReported: boolean;
}

/** An object with a bad condition or phase, in the cluster's own words. */
export interface Unwell {
  resource: Resource;
  state: string;
}

export interface Owned {
  failedRuns: FailedRun[];
  unwell: Unwell[];
  /** Its pods were read, and all of them and their workloads have long been ready. */
  hasLongBeenReady: boolean;
}

const READY_MINUTES = 20;

const askIn = <K extends Kind>(kind: K, { status }: OperatorEvidence, { ask }: Reader): ObjectOf[K][] =>
  workloadNamespaces(status).flatMap((namespace) => ask({ kind, namespace, listOnly: true }).items);

const newestFirst = <T extends ClusterObject>(all: readonly T[]): T[] =>
  [...all].sort((a, b) => (createdAt(b) ?? 0) - (createdAt(a) ?? 0));

type Run = Pick<FailedRun, 'resource' | 'pod' | 'owner' | 'since'>;

function failedJobs(operator: OperatorEvidence, reader: Reader): Run[] {
  const jobs = newestFirst(askIn('Job', operator, reader));
  return uniqueBy(jobs, (job) => ownerOf(job)?.name ?? job).flatMap((job) => {
    const resource = resourceOf('Job', job);
    const failure = conditionIf(job, 'Failed', 'True');
    const pod = newestFirst(operator.pods).find((one) => isPodOf(resource, one));
    return failure ? { resource, pod, owner: ownerOf(job), since: changedAt(failure) } : [];
  });
}

/** Those of the latest revision, on nodes that still exist. */
function failedInstallers({ status, pods }: OperatorEvidence, { update }: Reader): Run[] {
  if (!STATIC_POD_OPERATORS.has(status.name)) return [];
  const revisionOf = ({ metadata }: Pod): number => Number(/^installer-(\d+)-/.exec(metadata.name)?.[1] ?? 0);
  const revision = Math.max(1, ...pods.map(revisionOf));
  const installers = newestFirst(pods).filter((pod) => revisionOf(pod) === revision);
  return uniqueBy(installers, ({ spec }) => spec?.nodeName)
    .filter((pod) => pod.status?.phase === 'Failed' && nodeNamed(pod.spec?.nodeName, update))
    .map((pod) => ({ resource: resourceOf('Pod', pod), pod, owner: undefined, since: createdAt(pod) }));
}

function failedRuns(operator: OperatorEvidence, reader: Reader): FailedRun[] {
  const { status } = operator;
  const said = conditionText(status.unhealthyCondition);
  // A Job takes nothing out of service, and any known error is another fault. An installer's own error is quoted.
  const isAboutJob =
    status.health === 'degraded' && says(said, 'job-failed') && !operatorMessage(status, reader)?.error;
  return [...failedJobs(operator, reader), ...failedInstallers(operator, reader)].map((run) => {
    const { resource, pod } = run;
    const container = pod && containersOf(pod).find(({ state }) => state?.terminated?.exitCode);
    const since = parseTime(container?.state?.terminated?.finishedAt) ?? run.since;
    const output = lastOutput(container) ?? pod?.status?.message;
    const site = { node: pod?.spec?.nodeName, namespace: resource.namespace };
    const message = isPresent(since, reader.now) ? readMessage(output, site, reader) : undefined;
    const isReported = resource.kind === 'Job' ? isAboutJob : says(said, 'installer-failed');
    return { ...run, since, output, message, isReported };
  });
}

function unwellWorkloads(operator: OperatorEvidence, reader: Reader): Unwell[] {
  const unwell = (kind: string, object: ClusterObject, state: string | false | undefined): Unwell[] =>
    state ? [{ resource: resourceOf(kind, object), state }] : [];
  const short = (ready = 0, wanted = 1): string | false => ready < wanted && `${ready}/${wanted} Ready`;
  const isOverdue = ({ metadata }: Pod): boolean =>
    hasLasted(parseTime(metadata.deletionTimestamp), GRACE.drain.warn, reader.now);
  return [
    ...operator.pods.flatMap((pod) => unwell('Pod', pod, isOverdue(pod) && 'Terminating')),
    ...askIn('Deployment', operator, reader).flatMap((one) => {
      const failure = conditionIf(one, 'Available', 'False') ?? conditionIf(one, 'Progressing', 'False');
      const setting = one.spec?.paused ? 'paused: true' : one.spec?.replicas === 0 && 'replicas: 0';
      return unwell(
        'Deployment',
        one,
        setting || conditionText(failure) || short(one.status?.availableReplicas, one.spec?.replicas),
      );
    }),
    ...askIn('StatefulSet', operator, reader).flatMap((one) =>
      unwell('StatefulSet', one, short(one.status?.readyReplicas, one.spec?.replicas)),
    ),
    ...operator.daemonSets.flatMap((one) =>
      unwell('DaemonSet', one, short(one.status?.numberAvailable, one.status?.desiredNumberScheduled ?? 0)),
    ),
    ...askIn('PersistentVolumeClaim', operator, reader).flatMap((one) =>
      unwell('PersistentVolumeClaim', one, one.status?.phase !== 'Bound' && one.status?.phase),
    ),
  ];
}

function ownedBy(operator: OperatorEvidence, reader: Reader): Owned {
  const { status, pods, missing, faults, rollingDaemonSets } = operator;
  const runs = failedRuns(operator, reader);
  const unwell = unwellWorkloads(operator, reader);
  const operands = pods.filter((pod) => !hasPodFinished(pod) && !isPodOf(status.deploymentRef, pod));
  return {
    // A workload that is unwell says more than a run.
    failedRuns: unwell.length > 0 ? [] : runs,
    unwell: [...unwell, ...runs.map(({ resource }) => ({ resource, state: 'Failed' }))],
    hasLongBeenReady:
      operands.length > 0 &&
      [missing, faults, unwell, rollingDaemonSets].every(({ length }) => length === 0) &&
      operands.every((pod) => hasLasted(changedTo(pod, 'Ready', 'True'), READY_MINUTES, reader.now)),
  };
}

export const readAllOwned = readOnce((reader): ReadonlyMap<OperatorStatus, Owned> => {
  // A pod that fails says more than its workload can.
  const still = [...readOperators(reader).values()].filter(
    ({ isStill, faults }) => isStill && !faults.some(isBroken),
  );
  return new Map(still.map((operator) => [operator.status, ownedBy(operator, reader)]));
});

export const readOwned = (status: OperatorStatus, reader: Reader): Owned =>
  readAllOwned(reader).get(status) ?? { failedRuns: [], unwell: [], hasLongBeenReady: false };
