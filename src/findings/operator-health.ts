import { changedAt, conditionIf, conditionOf, conditionText } from '../cluster/conditions';
import { awaitedOperators, namesIn } from '../cluster/messages/progress';
import type { Condition } from '../cluster/objects';
import { operatorResource } from '../cluster/resource';
import { sentences } from '../shared/format';
import { ifAfter, latest, MINUTE, type Time } from '../shared/time';
import { isAwaited } from '../update/awaited-operators';
import { lastMoveOf } from '../update/last-move';
import { isMoving } from '../update/nodes';
import type { OperatorStatus } from '../update/operators';
import { poolLastMoved } from '../update/pools';
import { isApplying, isRollingNodes } from '../update/update';
import { complaintOf } from './advice/operators';
import { type Context, type Draft, gravest, type Severity } from './finding';
import { GRACE, type Grace, severityAfter } from './grace';
import { describesMissingNode } from './node-outages';
import { progressOf } from './operator-progress';
import { gapSentence } from './phrases';

/** Operators take this long to notice that the last node is back. */
const SETTLING_MINUTES = 8;

/** Trouble that lasts through several reboots in a row is still only the reboots. */
export function isFromReboots(trouble: Condition, { update, now }: Context): boolean {
  return update.pools.some((pool) => {
    // machine-config goes on saying that it waits for a pool even after that pool is resumed.
    const isAboutPools = trouble.reason === 'RequiredPoolsFailed';
    const isSinceStart = ifAfter(changedAt(trouble), pool.startedAt ?? update.startedAt) !== undefined;
    if (!pool.targeted || !(isAboutPools || isSinceStart)) return false;
    const moving = pool.nodes.filter(isMoving);
    const named = namesIn(trouble.message);
    if (moving.some(({ name }) => named.has(name))) return true;
    // It also goes on reporting a node's failure after the repair.
    const isRepaired = isAboutPools && moving.length > 0 && !conditionIf(pool.pool, 'Degraded', 'True');
    if (isRepaired && !update.nodes.some(({ phase }) => phase === 'failed')) return true;
    if (!pool.controlPlane || !(describesMissingNode(trouble) || update.topology === 'single-node'))
      return false;
    const hasJustMoved = pool.done > 0 && (poolLastMoved(pool) ?? 0) > now - SETTLING_MINUTES * MINUTE;
    // Where its nodes cannot be seen, that the pool is rolling has to do.
    return moving.length > 0 || hasJustMoved || (pool.nodes.length === 0 && pool.unfinished);
  });
}

/** Failing=True can come at once. Only Progressing says that the version operator has waited its 40 minutes. */
function hasVersionOperatorTimedOut({ name }: OperatorStatus, { update }: Context): boolean {
  const message = conditionOf(update.version, 'Progressing')?.message ?? '';
  // Before 4.15 the wait did not restart for each reboot.
  return (
    !isRollingNodes(update) &&
    message.includes('wait has exceeded') &&
    awaitedOperators(message).includes(name)
  );
}

/** How grave it is that the operator is not healthy. */
export function troubleSeverity(status: OperatorStatus, context: Context): Severity {
  const { update, now } = context;
  // An operator that has only just become unavailable may have been degraded for long.
  const troubles = [status.trouble, conditionIf(status.operator, 'Degraded', 'True')].filter(
    (trouble): trouble is Condition => trouble !== undefined && !isFromReboots(trouble, context),
  );
  if (troubles.length === 0 || !isAwaited(status, update)) return 'info';
  const seen = context.evidence.operators.get(status.name);
  const reachedAt = status.state === 'updating' ? seen?.reachedAt : undefined;
  const isAdvancing =
    seen !== undefined && status.state === 'updating' && progressOf(seen, context) !== undefined;
  const own = gravest(
    troubles.map((trouble) => {
      const grace = trouble.type === 'Available' ? GRACE.unavailableOperator : GRACE.degradedOperator;
      // Its new version may clear an old Degraded, which has held nothing up until the update came to it.
      const isOld =
        trouble.type === 'Degraded' && ifAfter(changedAt(trouble), update.startedAt) === undefined;
      const severity = severityAfter(
        grace,
        latest([changedAt(trouble), update.startedAt, isOld ? reachedAt : undefined]),
        now,
      );
      const hasMoved = (): boolean =>
        ifAfter(lastMoveOf(update, now)?.at, now - SETTLING_MINUTES * MINUTE) !== undefined;
      return severity === 'danger' && isOld && (isAdvancing || hasMoved()) ? 'warning' : severity;
    }),
  );
  if (update.kind === 'install')
    return own === 'info' ? own : severityAfter(GRACE.install, update.startedAt, now);
  return hasVersionOperatorTimedOut(status, context) && !isAdvancing ? 'danger' : own;
}

export const operatorGapSentence = ({ name }: OperatorStatus, { evidence, t }: Context): string | undefined =>
  gapSentence(evidence.operators.get(name)?.gaps ?? [], t);

/** It has lasted past the usual time, and no recent step of the control plane's nodes accounts for that. */
export function hasOutlastedUpdate({ trouble }: OperatorStatus, { update, now }: Context): boolean {
  const isLong = (grace: Grace, since: Time): boolean =>
    severityAfter(grace, since, now, 'warning') !== 'info';
  return (
    isLong(update.kind === 'install' ? GRACE.install : GRACE.degradedOperator, changedAt(trouble) ?? now) &&
    update.pools.every((pool) => !pool.controlPlane || isLong(GRACE.nodeDown, poolLastMoved(pool)))
  );
}

function consequence(status: OperatorStatus, severity: Severity, context: Context): string | undefined {
  const { update, t } = context;
  if (update.stage === 'none') return undefined;
  if (!isApplying(update)) return t('It does not block the remaining nodes.');
  if (status.notAwaited === 'overridden') return t('An override keeps the update from waiting for it.');
  if (status.state === 'waiting')
    return t('The update has not reached it yet, and will wait there until it is healthy.');
  if (severity !== 'info') return t('The update cannot continue until the Operator is healthy.');
  if (ifAfter(changedAt(status.trouble), update.startedAt) === undefined)
    return t('That began before this update, and its new version may clear it.');
  if (hasOutlastedUpdate(status, context)) return t('That has lasted longer than is usual in an update.');
  return status.trouble && isFromReboots(status.trouble, context)
    ? t('That is expected while a node drains or reboots.')
    : t('That is common for a few minutes during an update.');
}

/** What an unhealthy operator says of itself, whole: the cause is usually at the end. */
export const operatorMessage = ({ trouble }: OperatorStatus, { t }: Context): string | undefined =>
  trouble?.message && t('The message is: {{words}}', { words: trouble.message });

/** An operator that is not healthy, where nothing deeper is known. */
export function unhealthyOperator(status: OperatorStatus, title: string, context: Context): Draft {
  const severity = troubleSeverity(status, context);
  const { meaning, resources, steps } = complaintOf(status, context);
  return {
    severity,
    title,
    detail: sentences(
      consequence(status, severity, context),
      severity !== 'info' && operatorGapSentence(status, context),
      meaning,
      operatorMessage(status, context),
    ),
    since: changedAt(status.trouble),
    resources: [operatorResource(status), ...resources],
    steps,
    evidence: [status.trouble && conditionText(status.trouble)],
    affects: [operatorResource(status)],
  };
}
