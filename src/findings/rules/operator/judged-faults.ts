import { changedAt, conditionIf } from '../../../cluster/conditions';
import {
  isBroken,
  isRunByHand,
  podCreatedAt,
  type PodFault,
  podFault,
  podOwner,
} from '../../../cluster/pod-fault';
import { earliest, ifAfter, latest, type Time } from '../../../cluster/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { isPodOf, reachedBy } from '../../../update/operator-times';
import type { OperatorStatus } from '../../../update/operators';
import { graceFor } from '../../advice/pods';
import type { Context, Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { calledOverdue } from '../../operator-trouble';
import { advanceOf, podsOfOperator } from '../../operator-workloads';

// Jobs and catalog pods fail for reasons of their own, and no operator waits for them.
const BYSTANDERS = new Set<string | undefined>(['Job', 'CatalogSource']);

export interface Judged {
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

const isSilent = ({ node, config }: NodeStatus): boolean =>
  !config.ready && conditionIf(node, 'Ready', 'Unknown') !== undefined;

function judgeFaults(status: OperatorStatus, context: Context): Judged[] {
  const { update, snapshot, now } = context;
  const faults = podsOfOperator(status, update, snapshot).flatMap((pod) =>
    BYSTANDERS.has(podOwner(pod)?.kind) ? [] : (podFault(pod, now, update.startedAt) ?? []),
  );
  if (faults.length === 0) return [];
  const away = new Map(
    update.nodes.filter((node) => isMoving(node) || !node.config.ready).map((node) => [node.name, node]),
  );
  const waiting = waitingSince(status, context);
  const advancing = advanceOf(status, context) !== undefined;

  return faults.flatMap((fault) => {
    const own = status.home !== undefined && isPodOf(status.home, fault.pod);
    const awayHost = away.get(fault.pod.spec?.nodeName ?? '');
    // A pod on a node that is away, or that waits for the node's return, is the node's story.
    // A crash can be why a node is not ready, but under a silent kubelet it is only the last thing heard.
    if (awayHost && (!isBroken(fault) || isSilent(awayHost))) return [];
    if (!own && fault.type === 'unschedulable' && update.nodes.some(isMoving)) return [];
    const isNew = ifAfter(podCreatedAt(fault.pod), update.startedAt) !== undefined;
    if (!own && !status.trouble) {
      // No rollout ends while one of its new pods is broken, however well the others go.
      const isTelling = advancing ? isNew && isBroken(fault) : isNew || isBroken(fault);
      if (!isTelling) return [];
      // A fault from before the update, or in a pod that somebody ran by hand, counts only once the operator is overdue.
      const isOld = !isNew && ifAfter(fault.since, update.startedAt) === undefined;
      const isDoubtful = isOld || isRunByHand(fault.pod);
      if (isDoubtful && severityAfter(GRACE.silentOperator, waiting, now) === 'info') return [];
    }

    // A pod fails all through its node's reboot, so only the time since the node's return counts.
    const returnedAt = awayHost?.config.ready ? awayHost.config.readyChangedAt : undefined;
    const severity = severityAfter(
      graceFor(fault),
      latest([fault.since, returnedAt, own && isNew ? undefined : waiting]),
      now,
    );
    return severity === 'info' && !isBroken(fault) ? [] : [{ fault, own, severity }];
  });
}

// Five rules ask for the same ones, and an operator may have a pod on each of thousands of nodes.
const known = new WeakMap<Context, Map<string, Judged[]>>();

/** The faults of an operator's pods that may be what holds it up. */
export function faultsOf(status: OperatorStatus, context: Context): Judged[] {
  const byOperator = known.get(context) ?? new Map<string, Judged[]>();
  const faults = byOperator.get(status.name) ?? judgeFaults(status, context);
  known.set(context, byOperator.set(status.name, faults));
  return faults;
}
