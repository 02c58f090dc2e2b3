/**
 * Caches the last result for each first argument, for as long as that object lives.
 * The result is computed again when any other argument is not the same value as last time.
 */
export function memoize<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const cache = new WeakMap<Key, { rest: Rest; result: Result }>();
  return (key, ...rest) => {
    const last = cache.get(key);
    if (last?.rest.length === rest.length && last.rest.every((value, index) => value === rest[index]))
      return last.result;
    const result = compute(key, ...rest);
    cache.set(key, { rest, result });
    return result;
  };
}
