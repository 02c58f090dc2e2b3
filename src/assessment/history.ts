import { median } from '../shared/numbers';
import { parseTime, type Time } from '../shared/time';
import { comparableDurations, finishedUpdates, type PastUpdate } from '../update/history';
import { hasJustEnded, type LastUpdate, lastUpdateRecord } from '../update/last-update';
import { OUTLIER_FACTOR } from '../update/pace';
import type { Update } from '../update/update';
import type { Diagnosis } from './diagnose';
import { releaseName, versionsText } from './wording';

export interface HistoryRow extends PastUpdate {
  isUnusuallyLong: boolean;
}

/** Newest first. */
export function historyRows(update: Update): HistoryRow[] {
  const past = finishedUpdates(update);
  const longAbove = OUTLIER_FACTOR * (median(comparableDurations(past)) ?? Infinity);
  return past.map((one) => ({ ...one, isUnusuallyLong: (one.minutes ?? 0) > longAbove }));
}

export interface Installed {
  image: string | undefined;
  /** In the cluster's words. They include the checks that a forced update skipped. */
  acceptedRisks: string | undefined;
}

export function installedAt(startedAt: Time, { version }: Update): Installed {
  const entry = version.status?.history?.find(({ startedTime }) => parseTime(startedTime) === startedAt);
  return { image: entry?.image, acceptedRisks: entry?.acceptedRisks };
}

/** How the last finished update went. */
export interface UpdateRecord extends LastUpdate, Installed {
  route: string;
  isRecent: boolean;
}

export function updateRecord({ update, finish, seen, now, t }: Diagnosis): UpdateRecord | undefined {
  const last = lastUpdateRecord(update, seen);
  if (!last) return undefined;
  const { from, to, multiArch } = last;
  return {
    ...last,
    ...installedAt(last.startedAt, update),
    finishedAt: finish?.behind.length ? undefined : last.finishedAt,
    route: multiArch
      ? t('{{version}}, to multi-architecture', { version: releaseName(to) })
      : versionsText(from, to),
    isRecent: hasJustEnded(update, now, last),
  };
}
