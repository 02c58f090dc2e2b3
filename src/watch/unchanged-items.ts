import type { ClusterObject } from '../cluster/objects';

type Items = readonly ClusterObject[];

/** These change whenever a kubelet reports in, which is most of the events on a large cluster. */
const IGNORED_FIELDS = new Set(['resourceVersion', 'lastHeartbeatTime']);

const contentOf = (item: ClusterObject): string =>
  JSON.stringify(item, (field, value: unknown) => (IGNORED_FIELDS.has(field) ? undefined : value));

export const itemKey = ({ metadata }: ClusterObject): string =>
  `${metadata.namespace ?? ''}/${metadata.name}`;

export const sameItems = (a: Items, b: Items): boolean =>
  a === b || (a.length === b.length && a.every((item, index) => item === b[index]));

const keptFor = new WeakMap<ClusterObject, ClusterObject>();

/**
 * The items that have arrived, trimmed. Each that equals its predecessor is that same object, and so is the
 * list when all are, so that whatever was computed from them still holds.
 */
export function reuseUnchanged(
  previous: Items,
  arrived: Items,
  trim: (item: ClusterObject) => ClusterObject = (item) => item,
): Items {
  let byKey: Map<string, ClusterObject> | undefined;
  function predecessor(key: string, index: number): ClusterObject | undefined {
    const inPlace = previous[index];
    if (inPlace && itemKey(inPlace) === key) return inPlace;
    return (byKey ??= new Map(previous.map((item) => [itemKey(item), item]))).get(key);
  }

  const items = arrived.map((item, index) => {
    const known = keptFor.get(item);
    if (known) return known;
    const [before, trimmed] = [predecessor(itemKey(item), index), trim(item)];
    const kept = before && contentOf(before) === contentOf(trimmed) ? before : trimmed;
    keptFor.set(item, kept);
    return kept;
  });
  return sameItems(previous, items) ? previous : items;
}
