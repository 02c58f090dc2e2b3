import { changedAt, conditionIf } from '../../../cluster/conditions';
import { isBroken, isRunByHand, podCreatedAt, podOwner } from '../../../cluster/pod-fault';
import type { OperatorEvidence } from '../../../evidence/operators';
import type { FaultyPod } from '../../../evidence/pod-faults';
import { earliest, ifAfter, latest, type Time } from '../../../shared/time';
import { operatorsReportedSlow } from '../../../update/awaited-operators';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { isPodOf } from '../../../update/operator-times';
import { graceFor } from '../../advice/pods';
import { type Context, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { troubleSeverity } from '../../operator-health';
import { progressOf } from '../../operator-progress';

// Jobs and catalog pods fail for reasons of their own, and no operator waits for them.
const UNAWAITED_OWNERS = new Set<string | undefined>(['Job', 'CatalogSource']);

export interface OperatorFault {
  fault: FaultyPod;
  own: boolean;
  severity: Severity;
}

/** Since when the update has been waiting for this operator. An older fault has held it up only that long. */
function waitingSince({ status, reachedAt }: OperatorEvidence, context: Context): Time {
  const { update } = context;
  if (operatorsReportedSlow(context.update, context.now).includes(status.name)) return update.startedAt;
  const reached = status.state === 'updating' ? reachedAt : undefined;
  return latest([earliest([reached, changedAt(status.trouble)]), update.startedAt]);
}

const isSilent = ({ node, config }: NodeStatus): boolean =>
  !config.ready && conditionIf(node, 'Ready', 'Unknown') !== undefined;

function judgeFaults(seen: OperatorEvidence, context: Context): OperatorFault[] {
  const { update, now } = context;
  const { status } = seen;
  const faults = seen.faults.filter(({ pod }) => !UNAWAITED_OWNERS.has(podOwner(pod)?.kind));
  if (faults.length === 0) return [];
  const away = new Map(
    update.nodes.filter((node) => isMoving(node) || !node.config.ready).map((node) => [node.name, node]),
  );
  const waiting = waitingSince(seen, context);
  const advancing = progressOf(seen, context) !== undefined;

  return faults.flatMap((fault) => {
    const own = status.home !== undefined && isPodOf(status.home, fault.pod);
    const awayHost = away.get(fault.pod.spec?.nodeName ?? '');
    // A pod on a node that is away, or that waits for the node's return, is that node's fault.
    // A crash can be why a node is not ready, but under a silent kubelet it is only the last thing heard.
    if (awayHost && (!isBroken(fault) || isSilent(awayHost))) return [];
    if (!own && fault.type === 'unschedulable' && update.nodes.some(isMoving)) return [];
    const isNew = ifAfter(podCreatedAt(fault.pod), update.startedAt) !== undefined;
    if (!own && !status.trouble) {
      // No rollout ends while one of its new pods is broken, however well the others go.
      const isRelevant = advancing ? isNew && isBroken(fault) : isNew || isBroken(fault);
      if (!isRelevant) return [];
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
const known = new WeakMap<OperatorEvidence, OperatorFault[]>();

/** The faults of an operator's pods that may be what holds it up, in order of name. */
export function faultsOf(seen: OperatorEvidence, context: Context): OperatorFault[] {
  const faults = known.get(seen) ?? judgeFaults(seen, context);
  known.set(seen, faults);
  return faults;
}

/** How grave its trouble and the faults of its pods are together. */
export function operatorSeverity(seen: OperatorEvidence, context: Context): Severity {
  const { update, now } = context;
  if (update.kind === 'install' && severityAfter(GRACE.install, update.startedAt, now) === 'info')
    return 'info';
  return gravest([
    troubleSeverity(seen.status, context),
    ...faultsOf(seen, context).map(({ severity }) => severity),
  ]);
}
