export const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(high, Math.max(low, value));

export const ascending = (values: readonly number[]): number[] => [...new Float64Array(values).sort()];

export function median(values: readonly number[]): number | undefined {
  const sorted = ascending(values);
  const low = sorted[(sorted.length - 1) >> 1];
  const high = sorted[sorted.length >> 1];
  return low === undefined || high === undefined ? undefined : (low + high) / 2;
}
