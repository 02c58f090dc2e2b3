// No field records when an operator started or finished updating; these are the nearest traces.
import { changedAt, conditionIf } from '../cluster/conditions';
import type { Pod } from '../cluster/objects';
import { podOwner } from '../cluster/pod-fault';
import type { OperatorHome } from '../cluster/run-levels';
import { median } from '../shared/numbers';
import { unique } from '../shared/ordering';
import { earliest, ifAfter, latest, MINUTE, type Time } from '../shared/time';
import type { OperatorStatus } from './operators';
import { levelMinutes } from './plan';
import type { Update } from './update';

/** Levels that left no trace are given this many times their usual minutes, so that a guess errs late. */
const UNTRACED_ALLOWANCE = 1.5;

export const finishedAt = ({ state, operator }: OperatorStatus, start: Time): Time =>
  state === 'updated' ? ifAfter(changedAt(conditionIf(operator, 'Progressing', 'False')), start) : undefined;

export function isPodOf({ namespace, deployment }: Omit<OperatorHome, 'level'>, pod: Pod): boolean {
  const owner = podOwner(pod);
  const replicaSet =
    owner?.kind === 'ReplicaSet' ? owner.name : pod.metadata.name.replace(/-[^-]{1,10}$/, '');
  return (
    pod.metadata.namespace === namespace && replicaSet.slice(0, replicaSet.lastIndexOf('-')) === deployment
  );
}

/** The last trace of the run levels below an operator's. It cannot have been reached before then. */
export const levelsBelowEndedAt = ({ level }: OperatorStatus, { operators, release }: Update): Time =>
  latest([
    release.startedAt,
    ...operators.map((other) => (other.level < level ? finishedAt(other, release.startedAt) : undefined)),
  ]);

/** The last trace of the levels below, plus time for those that left none. */
function guessFromBelow(below: OperatorStatus[], update: Update, start: number): number {
  const traced = below.filter((other) => finishedAt(other, start) !== undefined);
  const lastTrace = latest(traced.map((other) => finishedAt(other, start))) ?? start;
  // An operator that never flips Progressing may have been the last of its level.
  const untraced = unique(below.map(({ level }) => level)).filter(
    (level) => level >= (traced.at(-1)?.level ?? 0),
  );
  return (
    lastTrace +
    untraced.reduce((sum, level) => sum + levelMinutes(level, update), 0) * UNTRACED_ALLOWANCE * MINUTE
  );
}

/** A flip from before the level below was mostly done had some other cause. */
function earliestBelievable(below: OperatorStatus[], start: number): number {
  const traced = below.filter((other) => finishedAt(other, start) !== undefined);
  const nearest = traced.filter(({ level }) => level === traced.at(-1)?.level);
  return median(nearest.flatMap((other) => finishedAt(other, start) ?? [])) ?? start;
}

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
  const floor = earliestBelievable(below, start);
  const pod =
    newPods.get(status.name) ??
    earliest(peers.map((peer) => (peer.state === 'updating' ? newPods.get(peer.name) : undefined)));
  const flips = [
    ifAfter(latest(peers.map((peer) => finishedAt(peer, start))), floor),
    ifAfter(changedAt(conditionIf(status.operator, 'Progressing', 'True')), floor),
  ];
  // A stall below can end without a trace, so the guess stands only while no pod tells better.
  return earliest([pod ?? guessFromBelow(below, update, start), ...flips]);
}

/** For display: when the operator entered its state, where its own conditions or pod say so. */
export function stateSince(status: OperatorStatus, update: Update, newPodAt: Time): Time {
  const start = update.release.startedAt;
  if (status.trouble) return changedAt(status.trouble);
  if (status.state !== 'updating') return undefined;
  return earliest([newPodAt, ifAfter(changedAt(conditionIf(status.operator, 'Progressing', 'True')), start)]);
}
