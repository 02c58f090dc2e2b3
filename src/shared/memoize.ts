import { sameItems } from './ordering';

const NONE: readonly unknown[] = [];

/**
 * Caches the last result for each first argument, for as long as that object lives.
 * The result is computed again when any other argument is not the same value as last time.
 * Its type refuses extra arguments, such as the index that `map` passes, since they would defeat the cache.
 */
export function memoize<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: [...Rest, never?]) => Result {
  // Two maps, so that a function of one argument costs no wrapper for each of thousands of nodes.
  const results = new WeakMap<Key, Result>();
  const otherArguments = new WeakMap<Key, unknown[]>();
  return (key, ...rest) => {
    const cached = results.get(key);
    if (cached !== undefined && sameItems(otherArguments.get(key) ?? NONE, rest)) return cached;
    const result = compute(key, ...(rest as unknown[] as Rest));
    results.set(key, result);
    if (rest.length > 0) otherArguments.set(key, rest);
    else otherArguments.delete(key);
    return result;
  };
}

const sharedValues = new Map<string, unknown>();
const MAX_SHARED_VALUES = 1000;

/** One instance for all equal values. A pass over thousands of nodes then compares a few, and reads far less memory. */
export function intern<T>(value: T): T {
  const key = JSON.stringify(value);
  if (sharedValues.size >= MAX_SHARED_VALUES) sharedValues.clear();
  if (!sharedValues.has(key)) sharedValues.set(key, value);
  return sharedValues.get(key) as T;
}
