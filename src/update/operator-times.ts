// No field records when an operator started or finished updating; these are the nearest traces.
import { changedAt, conditionIf } from '../cluster/conditions';
import type { Pod } from '../cluster/objects';
import { unique } from '../cluster/ordering';
import { podCreatedAt, podOwner } from '../cluster/pod-fault';
import { podsIn } from '../cluster/queries';
import type { OperatorHome } from '../cluster/run-levels';
import { read, type Snapshot } from '../cluster/snapshot';
import { earliest, ifAfter, latest, MINUTE, type Time } from '../cluster/time';
import type { OperatorStatus } from './operators';
import { levelMinutes } from './plan';
import { median } from './typical-duration';
import type { Update } from './update';

/** Levels that left no trace are given this many times their usual minutes, so that a guess errs late. */
const UNTRACED_ALLOWANCE = 1.5;

export const finishedAt = ({ state, operator }: OperatorStatus, start: Time): Time =>
  state === 'updated' ? ifAfter(changedAt(conditionIf(operator, 'Progressing', 'False')), start) : undefined;

export function isPodOf({ namespace, deployment }: OperatorHome, pod: Pod): boolean {
  const owner = podOwner(pod);
  const replicaSet =
    owner?.kind === 'ReplicaSet' ? owner.name : pod.metadata.name.replace(/-[^-]{1,10}$/, '');
  return (
    pod.metadata.namespace === namespace && replicaSet.slice(0, replicaSet.lastIndexOf('-')) === deployment
  );
}

/** The update replaces an operator's pod as soon as it reaches it. */
function newPodAt({ home }: OperatorStatus, snapshot: Snapshot, start: Time): Time {
  const pods = home ? read(snapshot, podsIn(home.namespace)).items.filter((pod) => isPodOf(home, pod)) : [];
  return earliest(pods.map((pod) => ifAfter(podCreatedAt(pod), start)));
}

/** The latest moment at which the update can be taken to have reached an `updating` operator. */
export function reachedBy(status: OperatorStatus, update: Update, snapshot: Snapshot): Time {
  const start = update.release.startedAt;
  if (start === undefined) return undefined;
  const below = update.operators.filter(({ level }) => level < status.level);
  const traced = below.filter((other) => finishedAt(other, start) !== undefined);
  const lastTrace = latest(traced.map((other) => finishedAt(other, start))) ?? start;
  // An operator that never flips Progressing may have been the last of its level.
  const untraced = unique(below.map(({ level }) => level)).filter(
    (level) => level >= (traced.at(-1)?.level ?? 0),
  );
  const allowance =
    untraced.reduce((sum, level) => sum + levelMinutes(level, update), 0) * UNTRACED_ALLOWANCE;

  const peers = update.operators.filter(({ level }) => level === status.level);
  // A flip from before the update got this far had some other cause.
  const levelBegun =
    median(
      traced
        .filter(({ level }) => level === traced.at(-1)?.level)
        .flatMap((other) => finishedAt(other, start) ?? []),
    ) ?? start;
  return earliest([
    lastTrace + allowance * MINUTE,
    newPodAt(status, snapshot, start),
    ifAfter(latest(peers.map((peer) => finishedAt(peer, start))), levelBegun),
    ifAfter(changedAt(conditionIf(status.operator, 'Progressing', 'True')), levelBegun),
  ]);
}

/** For display: when the operator entered its state, where its own conditions or pod say so. */
export function stateSince(status: OperatorStatus, update: Update, snapshot: Snapshot): Time {
  const start = update.release.startedAt;
  if (status.trouble) return changedAt(status.trouble);
  if (status.state !== 'updating') return undefined;
  return earliest([
    newPodAt(status, snapshot, start),
    ifAfter(changedAt(conditionIf(status.operator, 'Progressing', 'True')), start),
  ]);
}
