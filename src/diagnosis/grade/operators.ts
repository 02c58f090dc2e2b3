import { changedAt, conditionIf, conditionOf } from '../../cluster/conditions';
import { awaitedOperators } from '../../cluster/messages/operators';
import { says } from '../../cluster/messages/phrases';
import { hasLasted, isAfter, latest, mayHaveLasted } from '../../shared/time';
import { lastMoveOf } from '../../update/last-move';
import { isAwaited, operatorsReportedSlow } from '../../update/operator-waits';
import {
  isApplying,
  isAtRest,
  isMoving,
  isRollingNodes,
  type OperatorStatus,
  type Update,
} from '../../update/update';
import { downNodes } from '../detect/node/evidence';
import { type OperatorFault, operatorFaults } from '../detect/operator/causes';
import { readOperators } from '../detect/operator/evidence';
import { isFromReboots, RECOVERY_MINUTES } from '../detect/operator/missing-nodes';
import type { OnOperator } from '../detect/operator/problems';
import { GRACE, noProgressGrace, podGrace } from '../grace';
import type { Reader } from '../reader';
import { advanceOf, reportsOwnRollout } from '../waits';
import type { Policies } from './policy';
import { type Judgement, later, maxSeverity, quiet, routine, type Severity, severityAfter } from './severity';

/** Most Operators fail, and the API is often away, for much of an installation. */
export const isEarlyInstall = ({ update, now }: Reader): boolean =>
  update.kind === 'install' && !hasLasted(update.startedAt, GRACE.install.warn, now);

/** Failing=True can come at once. Only Progressing says that the Cluster Version Operator has waited its 40 minutes. */
function hasVersionOperatorTimedOut({ name }: OperatorStatus, update: Update): boolean {
  const message = conditionOf(update.version, 'Progressing')?.message ?? '';
  // Before 4.15 the wait did not restart for each reboot.
  return (
    !isRollingNodes(update) && says(message, 'wait-exceeded') && awaitedOperators(message).includes(name)
  );
}

/** How grave the Operator's ill health is, or would be if the update were waiting for it. */
function healthSeverity(status: OperatorStatus, reader: Reader): Severity {
  const { update, now } = reader;
  if (isAtRest(update)) return status.health === 'healthy' ? 'info' : 'warning';
  // An Operator that has only just become unavailable may have been degraded for long.
  const conditions = [status.unhealthyCondition, conditionIf(status.operator, 'Degraded', 'True')].flatMap(
    (condition) => (condition && !isFromReboots(condition, reader) ? condition : []),
  );
  if (conditions.length === 0) return 'info';
  const updating = status.state === 'updating' ? readOperators(reader).get(status.name) : undefined;
  const isAdvancing = updating !== undefined && advanceOf(updating, reader) !== undefined;
  const severities = conditions.map((condition) => {
    const grace = condition.type === 'Available' ? GRACE.unavailableOperator : GRACE.degradedOperator;
    // Its new version may clear an old Degraded, which has held nothing up until the update came to it.
    const isOld = condition.type === 'Degraded' && !isAfter(changedAt(condition), update.startedAt);
    const since = latest([changedAt(condition), update.startedAt, isOld ? updating?.reachedAt : undefined]);
    const severity = severityAfter(grace, since, now);
    if (severity !== 'danger' || !isOld) return severity;
    return isAdvancing || !mayHaveLasted(lastMoveOf(update, now)?.at, RECOVERY_MINUTES, now)
      ? 'warning'
      : severity;
  });
  const own = maxSeverity(severities);
  if (update.kind === 'install')
    return own === 'info' ? own : severityAfter(GRACE.install, update.startedAt, now);
  return hasVersionOperatorTimedOut(status, update) && !isAdvancing ? 'danger' : own;
}

const faultSeverity = ({ fault, heldSince }: OperatorFault, { now }: Reader): Severity =>
  severityAfter(podGrace(fault), heldSince, now);

/** What is wrong with an Operator is only a note until the update waits for it. */
const ifAwaited = (severity: Severity, status: OperatorStatus, { update }: Reader): Severity =>
  isAwaited(status, update) ? severity : 'info';

export const awaitedHealth = (status: OperatorStatus, reader: Reader): Severity =>
  ifAwaited(healthSeverity(status, reader), status, reader);

/** A cause that Operators share is as grave as they are, and is not shown while that is still usual. */
function sharedSeverity(
  operators: readonly OperatorStatus[],
  reader: Reader,
  withPods = true,
): Severity | false {
  const graded = operators.map((status) => {
    const faults = withPods && !isEarlyInstall(reader) ? operatorFaults(status, reader) : [];
    const severity = maxSeverity([
      healthSeverity(status, reader),
      ...faults.map((one) => faultSeverity(one, reader)),
    ]);
    return { severity, awaited: ifAwaited(severity, status, reader) };
  });
  return (
    graded.some(({ severity }) => severity !== 'info') && maxSeverity(graded.map(({ awaited }) => awaited))
  );
}

/** It has lasted past the usual time, and no recent step of the control plane's nodes accounts for that. */
export function hasOutlastedUpdate({ unhealthySince }: OperatorStatus, { update, now }: Reader): boolean {
  const grace = update.kind === 'install' ? GRACE.install : GRACE.degradedOperator;
  return (
    hasLasted(unhealthySince, grace.warn, now) &&
    update.pools.every(
      (pool) => !pool.controlPlane || mayHaveLasted(pool.lastMovedAt, GRACE.nodeDown.warn, now),
    )
  );
}

const ofOperatorPod = (problem: OnOperator & OperatorFault, reader: Reader): Severity | false =>
  !isEarlyInstall(reader) && ifAwaited(faultSeverity(problem, reader), problem.status, reader);

const ofOperator = ({ status }: OnOperator, reader: Reader): Judgement =>
  (status.unhealthyCondition !== undefined || isAtRest(reader.update)) &&
  routine(awaitedHealth(status, reader));

export const OPERATOR_POLICIES: Policies = {
  'operator-dependency-failing'({ status, operators }, context) {
    const severity = sharedSeverity(operators, context);
    return severity && maxSeverity([severity, awaitedHealth(status, context)]);
  },
  'operator-unmanaged'({ status, stalls }, { update }) {
    const isDone = status.state === 'updated' && !status.unhealthyCondition;
    if (!stalls || isDone || status.notAwaited === 'overridden' || !isApplying(update)) return undefined;
    return isAwaited(status, update) ? 'danger' : later('warning');
  },
  'pod-network-broken': ({ operators }, context) => sharedSeverity(operators, context),
  'pod-waits-for-cordoned-node'({ status, since }, context) {
    const severity = context.after(GRACE.waitingPod, latest([since, context.update.startedAt]));
    return !isEarlyInstall(context) && quiet(status ? ifAwaited(severity, status, context) : severity);
  },
  // It explains the Operator's own report, and so becomes as grave as that.
  'operator-job-failed': ({ status }, context) => sharedSeverity([status], context, false),
  'node-fails-operators': ({ operators }, context) => sharedSeverity(operators, context),
  'operator-pod-crash-loop': ofOperatorPod,
  'operator-pod-image-pull': ofOperatorPod,
  'operator-pod-unschedulable': ofOperatorPod,
  'operator-pod-creating': ofOperatorPod,
  'operator-pod-not-ready': ofOperatorPod,
  'operator-deployment-failing': ({ status, since }, context) =>
    ifAwaited(context.after(GRACE.brokenPod, latest([since, context.update.startedAt])), status, context),
  'daemonset-not-rolling-out'({ status, since, arePodsRead }, context) {
    const { update, now, after } = context;
    if (update.stage !== 'operators') return undefined;
    if (says(status.unhealthyCondition?.reason, 'rollout-hung'))
      return quiet(after(GRACE.waitingPod, latest([status.unhealthySince, update.startedAt])));
    const isOverdue =
      operatorsReportedSlow(update, now).includes(status.name) ||
      hasLasted(since, GRACE.operatorNoProgress.warn, now);
    // Without its pods, a slow rollout cannot be told from a stopped one.
    return arePodsRead && (isOverdue || awaitedHealth(status, context) !== 'info') && 'danger';
  },
  'operators-share-error': ({ operators }, context) => sharedSeverity(operators, context, false),
  'ingress-down': ({ status, operators }, context) => sharedSeverity([status, ...operators], context, false),
  'operators-settling'({ status }, context) {
    const { update, now } = context;
    const settling = update.operators.filter(
      (one) => one.unhealthyCondition && awaitedHealth(one, context) === 'info',
    );
    // Once a node is overdue, what Operators say of it is no longer passing noise.
    const isNodeOverdue = downNodes(context).some(
      (node) => isMoving(node) && hasLasted(node.config.readyChangedAt, GRACE.nodeDown.warn, now),
    );
    return (
      !isAtRest(update) &&
      !isNodeOverdue &&
      settling.length > 1 &&
      settling.includes(status) &&
      routine('info')
    );
  },
  'operator-unavailable': ofOperator,
  'operator-degraded': ofOperator,
  'operator-slow'({ operator, isReported, advance, since }, { update, now }) {
    if (!update.release.applying) return undefined;
    if (!operator) return hasLasted(update.startedAt, GRACE.operatorNoProgress.warn, now) && 'warning';
    if (isReported) return advance ? 'info' : 'warning';
    // Its pod dates it best, so our own judgement waits for that answer.
    const isDated = operator.podResults[0]?.state !== 'loading';
    const isOverdue = isDated && hasLasted(since, noProgressGrace(operator.status).warn, now);
    return isOverdue && !advance && !reportsOwnRollout(operator) && 'warning';
  },
};
