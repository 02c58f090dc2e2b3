import type { Time } from '../cluster/time';
import { comparableDurations, finishedUpdates, type PastUpdate } from '../update/history';
import { median, OUTLIER_FACTOR } from '../update/typical-duration';
import type { Update } from '../update/update';

export interface HistoryRow extends Omit<PastUpdate, 'endedAt'> {
  controlPlaneFinishedAt: Time;
  isUnusuallyLong: boolean;
}

/** Newest first. */
export function historyRows(whole: Update): HistoryRow[] {
  const past = finishedUpdates(whole);
  const longAbove = OUTLIER_FACTOR * (median(comparableDurations(past)) ?? Infinity);
  return past.map(({ endedAt, ...update }) => ({
    ...update,
    controlPlaneFinishedAt: endedAt,
    isUnusuallyLong: (update.minutes ?? 0) > longAbove,
  }));
}
