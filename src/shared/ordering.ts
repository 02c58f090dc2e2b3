const isDigit = (code: number): boolean => code >= 48 && code <= 57;

/** Puts worker-2 before worker-10, in every locale, and far more cheaply than a collator does. */
export function compareNames(a: string, b: string): number {
  if (a === b) return 0;
  let at = 0;
  while (a.charCodeAt(at) === b.charCodeAt(at)) at++;
  // Back to the start of a number in which they differ.
  while (isDigit(a.charCodeAt(at - 1))) at--;
  const areNumbers = isDigit(a.charCodeAt(at)) && isDigit(b.charCodeAt(at));
  const difference = areNumbers ? parseInt(a.slice(at), 10) - parseInt(b.slice(at), 10) : 0;
  return Math.sign(difference) || (a < b ? -1 : 1);
}

export const sortedByName = <T extends { metadata: { name: string; namespace?: string } }>(
  objects: readonly T[],
): T[] =>
  [...objects].sort(
    ({ metadata: a }, { metadata: b }) =>
      compareNames(a.namespace ?? '', b.namespace ?? '') || compareNames(a.name, b.name),
  );

let lastOrder = { names: [] as string[], indexes: [] as number[] };

/** Sorts by name. The last order is reused while the names stay the same, as a cluster's nodes nearly always do. */
export function inNameOrder<T extends { name: string }>(items: readonly T[]): T[] {
  const names = items.map(({ name }) => name);
  if (!sameItems(names, lastOrder.names))
    lastOrder = {
      names,
      indexes: [...names.keys()].sort((a, b) => compareNames(names[a] ?? '', names[b] ?? '')),
    };
  return lastOrder.indexes.map((index) => items[index]).filter((item) => item !== undefined);
}

/** Groups keep the order of their first members. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Like `groupBy`, for items that belong to several groups. */
export function groupByEach<T, K>(items: Iterable<T>, keysOf: (item: T) => readonly K[]): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items)
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}

export const uniqueBy = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] =>
  Array.from(groupBy(items, keyOf).values(), ([first]) => first);

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));
