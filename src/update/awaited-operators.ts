// Which operators the version operator is waiting for, and what it says about them.
import { conditionIf, conditionOf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import { awaitedOperators } from '../cluster/messages/progress';
import { isSameResource } from '../cluster/resource';
import { minutesBetween } from '../shared/time';
import type { OperatorStatus } from './operators';
import { isApplying, type Update } from './update';

/** The version operator calls an operator slow after this long. */
export const SLOW_OPERATOR_MINUTES = 30;

/** The version operator checks an operator's health only once it has reached its run level. */
export const isAwaited = ({ state, notAwaited }: OperatorStatus, update: Update): boolean =>
  isApplying(update) && state !== 'waiting' && notAwaited !== 'overridden';

/** The cluster can fail on an operator's Deployment while the operator itself reads updated and healthy. */
export const hasFailingDeployment = ({ deploymentRef }: OperatorStatus, { version }: Update): boolean =>
  failuresIn(conditionOf(version, 'Failing')).some(
    (failure) => failure.type === 'workload' && isSameResource(deploymentRef, failure.object),
  );

/** The operators that Failing=Unknown names. */
export function operatorsReportedSlow(update: Update, now: number): string[] {
  const failing = conditionIf(update.version, 'Failing', 'Unknown');
  // The condition outlives a change of target for a moment, though the cluster's clock has restarted.
  const isTooSoon = minutesBetween(update.release.startedAt ?? 0, now) < SLOW_OPERATOR_MINUTES;
  if (!failing || isTooSoon || !isApplying(update)) return [];
  const named = awaitedOperators(failing.message);
  return named.length > 0 || failing.reason !== 'SlowClusterOperator'
    ? named
    : awaitedOperators(conditionOf(update.version, 'Progressing')?.message);
}
