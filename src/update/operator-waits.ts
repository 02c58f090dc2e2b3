import { changedTo, conditionIf, conditionOf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import { awaitedOperators } from '../cluster/messages/operators';
import { isSameResource } from '../cluster/resource';
import { median, sum } from '../shared/numbers';
import { unique } from '../shared/ordering';
import { earliest, ifAfter, latest, MINUTE, minutesBetween, type Time } from '../shared/time';
import { levelMinutes } from './progress';
import { isApplying, type OperatorStatus, type Update } from './update';

// Which operators the version operator is waiting for, and what it says about them.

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

// No field records when an operator started or finished updating; these are the nearest traces.

/** Levels that left no trace are given this many times their usual minutes, so that a guess errs late. */
const UNTRACED_ALLOWANCE = 1.5;

export const finishedAt = ({ state, operator }: OperatorStatus, start: Time): Time =>
  state === 'updated' ? ifAfter(changedTo(operator, 'Progressing', 'False'), start) : undefined;

/** The last trace of the run levels below an operator's. It cannot have been reached before then. */
export const levelsBelowEndedAt = ({ level }: OperatorStatus, { operators, release }: Update): Time =>
  latest([
    release.startedAt,
    ...operators.map((other) => (other.level < level ? finishedAt(other, release.startedAt) : undefined)),
  ]);

/**
 * When the update reached an operator's run level. It errs late, so that no operator is called slow too soon.
 * `newPods` has the times at which the update replaced operators' pods.
 */
export function reachedBy(
  status: OperatorStatus,
  update: Update,
  newPods: ReadonlyMap<string, Time> = new Map(),
): Time {
  const start = update.release.startedAt;
  if (start === undefined) return undefined;
  const below = update.operators.filter(({ level }) => level < status.level);
  const peers = update.operators.filter(({ level }) => level === status.level);
  const traced = below.filter((other) => finishedAt(other, start) !== undefined);
  const nearestLevel = traced.at(-1)?.level ?? 0;
  const nearest = traced.filter(({ level }) => level === nearestLevel);
  // A flip from before the level below was mostly done had some other cause.
  const floor = median(nearest.flatMap((other) => finishedAt(other, start) ?? [])) ?? start;
  // The nearest level counts as untraced too: its last operator may be one that never flips Progressing.
  const untraced = unique(below.map(({ level }) => level)).filter((level) => level >= nearestLevel);
  const allowance = sum(untraced.map((level) => levelMinutes(level, update))) * UNTRACED_ALLOWANCE * MINUTE;
  const guess = (levelsBelowEndedAt(status, update) ?? start) + allowance;
  const pod =
    newPods.get(status.name) ??
    earliest(peers.map((peer) => (peer.state === 'updating' ? newPods.get(peer.name) : undefined)));
  const flips = [
    ifAfter(latest(peers.map((peer) => finishedAt(peer, start))), floor),
    ifAfter(changedTo(status.operator, 'Progressing', 'True'), floor),
  ];
  // A stall at a lower level can end without a trace, so a new pod's time is preferred to the guess.
  return earliest([pod ?? guess, ...flips]);
}

/** For display: when the operator entered its state, where its own conditions or pod say so. */
export function stateSince(status: OperatorStatus, update: Update, newPodAt: Time): Time {
  const start = update.release.startedAt;
  if (status.unhealthyCondition) return status.unhealthySince;
  if (status.state !== 'updating') return undefined;
  return earliest([newPodAt, ifAfter(changedTo(status.operator, 'Progressing', 'True'), start)]);
}
