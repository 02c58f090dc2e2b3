import { changedAt } from '../../../cluster/conditions';
import { sortedByName } from '../../../cluster/ordering';
import {
  isBroken,
  podCreatedAt,
  type PodFault,
  podFault,
  type PodFaultType,
  podOwner,
} from '../../../cluster/pod-fault';
import { earliest, ifAfter, latest, type Time } from '../../../cluster/time';
import { isMoving } from '../../../update/nodes';
import { isPodOf, reachedBy } from '../../../update/operator-times';
import type { OperatorStatus } from '../../../update/operators';
import {
  type Context,
  type Draft,
  operatorResource,
  type Resource,
  resourceOf,
  SEVERITY_RANK,
  type Severity,
} from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { calledOverdue, hasFailingWorkload, holdsUpdate } from '../../operator-trouble';
import { advanceOf, podsOfOperator } from '../../operator-workloads';
import { sentences } from '../../phrases';
import { graceFor, podFaultEvidence, podFaultSentence, podFaultSteps } from '../../pod-advice';
import { anyOf, troubleOfOperators } from '../../symptoms';

const MAX_PODS_LISTED = 5;

// Jobs and catalog pods fail for reasons of their own, and no operator waits for them.
const BYSTANDERS = new Set<string | undefined>(['Job', 'CatalogSource']);

interface Judged {
  fault: PodFault;
  own: boolean;
  severity: Severity;
}

/** Since when the update has been waiting for this operator. An older fault has held it up only that long. */
function waitingSince(status: OperatorStatus, context: Context): Time {
  const { update, snapshot } = context;
  if (calledOverdue(context).includes(status.name)) return update.startedAt;
  const reached = status.state === 'updating' ? reachedBy(status, update, snapshot) : undefined;
  return latest([earliest([reached, changedAt(status.trouble)]), update.startedAt]);
}

function judgeFaults(status: OperatorStatus, context: Context): Judged[] {
  const { update, snapshot, now } = context;
  const faults = podsOfOperator(status, update, snapshot).flatMap((pod) =>
    BYSTANDERS.has(podOwner(pod)?.kind) ? [] : (podFault(pod, now, update.startedAt) ?? []),
  );
  if (faults.length === 0) return [];
  const away = new Set(
    update.nodes.filter((node) => isMoving(node) || !node.config.ready).map(({ name }) => name),
  );
  const waiting = waitingSince(status, context);
  const advancing = advanceOf(status, context) !== undefined;

  return faults.flatMap((fault) => {
    const own = status.home !== undefined && isPodOf(status.home, fault.pod);
    // A pod on a node that is away, or that waits for the node's return, is the node's story.
    if (!isBroken(fault) && away.has(fault.pod.spec?.nodeName ?? '')) return [];
    if (!own && fault.type === 'unschedulable' && update.nodes.some(isMoving)) return [];
    const isNew = ifAfter(podCreatedAt(fault.pod), update.startedAt) !== undefined;
    if (!own && !status.trouble && (advancing || (!isNew && !isBroken(fault)))) return [];
    // The operator lived with this fault before the update, so it counts only once the operator is overdue.
    const isOld = !isNew && ifAfter(fault.since, update.startedAt) === undefined;
    if (!own && !status.trouble && isOld && severityAfter(GRACE.silentOperator, waiting, now) === 'info')
      return [];

    const severity = severityAfter(
      graceFor(fault),
      latest([fault.since, own && isNew ? undefined : waiting]),
      now,
    );
    return severity === 'info' && !isBroken(fault) ? [] : [{ fault, own, severity }];
  });
}

// Five rules ask for the same ones, and an operator may have a pod on each of thousands of nodes.
const known = new WeakMap<Context, Map<string, Judged[]>>();

function faultsOf(status: OperatorStatus, context: Context): Judged[] {
  const byOperator = known.get(context) ?? new Map<string, Judged[]>();
  const faults = byOperator.get(status.name) ?? judgeFaults(status, context);
  known.set(context, byOperator.set(status.name, faults));
  return faults;
}

function workloadOf({ fault: { pod }, own }: Judged, { home }: OperatorStatus): Resource[] {
  const { namespace } = pod.metadata;
  const owner = podOwner(pod);
  if (own && home) return [{ kind: 'Deployment', name: home.deployment, namespace }];
  if (owner?.kind === 'ReplicaSet')
    return [{ kind: 'Deployment', name: owner.name.replace(/-[^-]{1,12}$/, ''), namespace }];
  return owner?.kind === 'DaemonSet' ? [{ kind: 'DaemonSet', name: owner.name, namespace }] : [];
}

/** One finding for each operator that holds up the update and has pods with that fault. */
export function operatorPodFindings(
  type: PodFaultType,
  title: (operator: string) => string,
  context: Context,
): Draft[] {
  const { update, now, t } = context;
  if (update.kind === 'install' && severityAfter(GRACE.install, update.startedAt, now) === 'info') return [];
  const suspects = update.operators.filter(
    (status) =>
      holdsUpdate(status, update) &&
      (status.state === 'updating' || status.trouble !== undefined || hasFailingWorkload(status, update)),
  );
  return suspects.flatMap((status): Draft[] => {
    const byPod = new Map(
      faultsOf(status, context)
        .filter(({ fault }) => fault.type === type)
        .map((judged) => [judged.fault.pod, judged]),
    );
    const judged = sortedByName([...byPod.keys()])
      .flatMap((pod) => byPod.get(pod) ?? [])
      .sort((a, b) => SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] || Number(b.own) - Number(a.own));
    const [first] = judged;
    if (!first) return [];
    const { fault, own, severity } = first;
    const pods = judged.slice(0, MAX_PODS_LISTED).map((one) => resourceOf('Pod', one.fault.pod));
    const sameOperator = (other: Draft): boolean =>
      other.resources[0]?.name === status.name ||
      pods.some(({ name }) => other.resources.some((resource) => resource.name === name));
    return [
      {
        severity,
        title: title(status.name),
        detail: sentences(
          podFaultSentence(fault, t),
          judged.length > 1 &&
            t('{{count}} more pods have the same fault.', {
              count: judged.length - 1,
              defaultValue_one: '{{count}} more pod has the same fault.',
            }),
          own
            ? t('This pod is the operator itself, so its conditions may be out of date.')
            : t('It is the likely cause, since it runs in a namespace of this operator.'),
          severity === 'info' &&
            !status.trouble &&
            !calledOverdue(context).includes(status.name) &&
            t('Brief faults are common during an update.'),
        ),
        since: fault.since,
        resources: [operatorResource(status), ...workloadOf(first, status), ...pods],
        steps: podFaultSteps(fault, t),
        evidence: podFaultEvidence(fault, context),
        explains: anyOf(
          troubleOfOperators([status.name]),
          (other) => other.rule.startsWith('operator-pod-') && sameOperator(other),
        ),
      },
    ];
  });
}
