import { changedAt, conditionIf, conditionOf, conditionText } from '../cluster/conditions';
import { consolePath, podsPath } from '../cluster/console-paths';
import { sentences } from '../cluster/format';
import { failuresIn } from '../cluster/messages/failing';
import { namesIn } from '../cluster/messages/progress';
import type { Condition } from '../cluster/objects';
import { operatorResource } from '../cluster/resource';
import { ifAfter, latest, MINUTE, minutesBetween } from '../cluster/time';
import { isAwaited } from '../update/awaited-operators';
import { isMoving } from '../update/nodes';
import type { OperatorStatus } from '../update/operators';
import { poolLastMoved } from '../update/pools';
import { isApplying, isRollingNodes } from '../update/update';
import { oc, ocOn } from './advice/commands';
import { type Context, type Draft, gravest, type Severity, type Step } from './finding';
import { GRACE, severityAfter } from './grace';
import { describesMissingNode } from './node-outages';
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
    if (!pool.controlPlane || !(describesMissingNode(trouble) || update.topology === 'single-node'))
      return false;
    const hasJustMoved = pool.done > 0 && (poolLastMoved(pool) ?? 0) > now - SETTLING_MINUTES * MINUTE;
    // Where its nodes cannot be seen, that the pool is rolling has to do.
    return moving.length > 0 || hasJustMoved || (pool.nodes.length === 0 && pool.unfinished);
  });
}

/** Failing=True for a degraded operator follows a wait of 40 minutes, however lately its condition flipped. */
function hasVersionOperatorTimedOut({ name }: OperatorStatus, { update, now }: Context): boolean {
  const failing = conditionOf(update.version, 'Failing');
  const isNamed = failuresIn(failing).some(
    (failure) => failure.type === 'degraded' && failure.operators.includes(name),
  );
  // MultipleErrors skips the wait, and before 4.15 the wait did not restart for each reboot.
  const waited =
    failing?.reason !== 'MultipleErrors' &&
    !isRollingNodes(update) &&
    minutesBetween(update.startedAt ?? now, now) >= 40;
  return isNamed && waited;
}

/** How grave it is that the operator is not healthy. */
export function troubleSeverity(status: OperatorStatus, context: Context): Severity {
  const { update, now } = context;
  // An operator that has only just become unavailable may have been degraded for long.
  const troubles = [status.trouble, conditionIf(status.operator, 'Degraded', 'True')].filter(
    (trouble): trouble is Condition => trouble !== undefined && !isFromReboots(trouble, context),
  );
  if (troubles.length === 0 || !isAwaited(status, update)) return 'info';
  const own = gravest(
    troubles.map((trouble) => {
      const grace = trouble.type === 'Available' ? GRACE.unavailableOperator : GRACE.degradedOperator;
      return severityAfter(grace, latest([changedAt(trouble), update.startedAt]), now);
    }),
  );
  if (update.kind === 'install')
    return own === 'info' ? own : severityAfter(GRACE.install, update.startedAt, now);
  return hasVersionOperatorTimedOut(status, context) ? 'danger' : own;
}

export function lookAtOperator(status: OperatorStatus, { t }: Context): Step[] {
  const { home, name } = status;
  const resource = operatorResource(status);
  const conditions = {
    text: t("Read the operator's conditions"),
    url: consolePath(resource),
    command: ocOn('describe', resource),
  };
  const support = {
    text: t('If that shows no cause, collect its data for a support case'),
    command: oc('adm', 'inspect', `clusteroperator/${name}`),
  };
  if (!home) return [conditions, support];
  const deployment = { kind: 'Deployment', name: home.deployment, namespace: home.namespace };
  return [
    conditions,
    {
      text: t('Check its pods and its log'),
      url: podsPath(home.namespace),
      command: ocOn('logs', deployment, '--all-containers', '--tail=100'),
    },
    support,
  ];
}

export const operatorGapSentence = ({ name }: OperatorStatus, { evidence, t }: Context): string | undefined =>
  gapSentence(evidence.operators.get(name)?.gaps ?? [], t);

function consequence(status: OperatorStatus, severity: Severity, context: Context): string {
  const { update, t } = context;
  if (!isApplying(update)) return t('It does not hold up the nodes that are left.');
  if (status.state === 'waiting')
    return t('The update has not reached it yet, and will wait there until it is healthy.');
  if (severity !== 'info') return t('The update goes no further until it is healthy.');
  return status.trouble && isFromReboots(status.trouble, context)
    ? t('That is expected while a node is away.')
    : t('That is common for a few minutes during an update.');
}

const MAX_QUOTE = 300;

/** The start of what an unhealthy operator says of itself. */
export function operatorMessage({ trouble }: OperatorStatus, { t }: Context): string {
  const [line = ''] = (trouble?.message ?? '').slice(0, MAX_QUOTE + 1).split('\n');
  const words = line.length > MAX_QUOTE ? `${line.slice(0, MAX_QUOTE)}…` : line;
  return words && t('It says: {{words}}', { words });
}

/** An operator that is not healthy, where nothing deeper is known. */
export function unhealthyOperator(status: OperatorStatus, title: string, context: Context): Draft {
  const severity = troubleSeverity(status, context);
  return {
    severity,
    title,
    detail: sentences(
      consequence(status, severity, context),
      severity !== 'info' && operatorGapSentence(status, context),
      operatorMessage(status, context),
    ),
    since: changedAt(status.trouble),
    resources: [operatorResource(status)],
    steps: lookAtOperator(status, context),
    evidence: [status.trouble && conditionText(status.trouble)],
    affects: [operatorResource(status)],
  };
}
