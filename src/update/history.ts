import { says } from '../cluster/messages/phrases';
import type { ClusterVersion, HistoryEntry } from '../cluster/objects';
import { minutesBetween, parseTime, type Time } from '../shared/time';
import { isSameImage } from './release';
import type { Update } from './update';

export interface PastUpdate {
  from: string | undefined;
  to: string;
  outcome: 'installed' | 'completed' | 'abandoned';
  startedAt: Time;
  endedAt: Time;
  /** The control plane's; history leaves workers out. An abandoned update has none. */
  minutes: number | undefined;
  forced: boolean;
  /** The same version from another image, which is all that history keeps of a migration. */
  multiArch: boolean;
}

/** From the acceptance of a release until its control plane was done. */
export interface Period {
  startedAt: number;
  endedAt: number;
}

export const wasForced = ({ acceptedRisks = '' }: HistoryEntry): boolean => says(acceptedRisks, 'forced');

/** Newest first, without the update that the version operator is still applying. */
export function pastUpdates(version: ClusterVersion): PastUpdate[] {
  const history = version.status?.history ?? [];
  return history.flatMap((entry, index): PastUpdate | [] => {
    const completed = entry.state === 'Completed';
    if (index === 0 && !completed) return [];
    const origin = history.slice(index + 1).find(({ state }) => state === 'Completed');
    const startedAt = parseTime(entry.startedTime);
    const endedAt = parseTime(entry.completionTime);
    const success = origin ? 'completed' : 'installed';
    return {
      from: origin?.version,
      to: [entry.version, entry.image].find(Boolean) ?? '',
      outcome: completed ? success : 'abandoned',
      startedAt,
      endedAt,
      minutes: completed && startedAt && endedAt ? minutesBetween(startedAt, endedAt) : undefined,
      forced: wasForced(entry),
      multiArch:
        Boolean(entry.version) &&
        origin?.version === entry.version &&
        !isSameImage(origin?.image, entry.image),
    };
  });
}

/** Newest first, without an update whose workers are still to finish. */
export function finishedUpdates({ version, release, releaseDone }: Update): PastUpdate[] {
  const past = pastUpdates(version);
  return releaseDone || release.applying ? past : past.slice(1);
}

/** The durations that say something about the next update, newest first. */
export const comparableDurations = (past: readonly PastUpdate[]): number[] =>
  past.flatMap(({ outcome, from, to, minutes }) =>
    outcome === 'completed' && from !== to && minutes ? [minutes] : [],
  );

/** The last update that completed, if the history dates it. */
export function lastCompletedUpdate(update: Update): (PastUpdate & Period) | undefined {
  const last = finishedUpdates(update).find(({ outcome }) => outcome === 'completed');
  return last?.startedAt && last.endedAt
    ? { ...last, startedAt: last.startedAt, endedAt: last.endedAt }
    : undefined;
}
