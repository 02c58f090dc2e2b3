const RECENT_UPDATES = 10;

/** An update that took this many times the usual was stuck for a while, and predicts nothing. */
export const OUTLIER_FACTOR = 2.5;

export const ascending = (values: readonly number[]): number[] => [...new Float64Array(values).sort()];

export function median(values: readonly number[]): number | undefined {
  const sorted = ascending(values);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}

/** The median of the recent durations (newest first) once outliers are left out, or else `fallback`. */
export function typicalDuration(durations: readonly number[], fallback: number): number {
  const recent = durations.slice(0, RECENT_UPDATES);
  // One or two updates cannot show which of them is the odd one.
  const usual = recent.length < 3 ? fallback : (ascending(recent)[(recent.length - 1) >> 1] ?? fallback);
  return median(recent.filter((minutes) => minutes <= OUTLIER_FACTOR * usual)) ?? fallback;
}
