import { median } from '../shared/numbers';
import { comparableDurations, finishedUpdates, type PastUpdate } from '../update/history';
import { OUTLIER_FACTOR } from '../update/pace';
import type { Update } from '../update/update';

export interface HistoryRow extends PastUpdate {
  isUnusuallyLong: boolean;
}

/** Newest first. */
export function historyRows(update: Update): HistoryRow[] {
  const past = finishedUpdates(update);
  const longAbove = OUTLIER_FACTOR * (median(comparableDurations(past)) ?? Infinity);
  return past.map((one) => ({ ...one, isUnusuallyLong: (one.minutes ?? 0) > longAbove }));
}
