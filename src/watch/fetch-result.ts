import type { ClusterObject } from '../cluster/objects';
import type { SourceState } from '../cluster/snapshot';
import { sameItems } from '../shared/ordering';

export type Failure = 'forbidden' | 'absent' | 'failed';

/** The result of one of the console's hooks or of a request. After a failure, `items` are the last ones received. */
export interface FetchResult {
  items: readonly ClusterObject[];
  /** True from the first page of a list on. */
  loaded: boolean;
  failure: Failure | null;
  /** The reply itself says that it lacks something. */
  isPartial?: boolean;
}

export const NOTHING_YET: FetchResult = { items: [], loaded: false, failure: null };

export function failureOf(error: unknown): Failure | null {
  if (!error) return null;
  const { code, name, message } = error as { code?: number; name?: string; message?: string };
  if (code === 403) return 'forbidden';
  // A minified console may rename the error's class.
  const hasNoModel = name === 'NoModelError' || message === 'Model does not exist';
  return code === 404 || hasNoModel ? 'absent' : 'failed';
}

/** The state of what one request gave. */
export function stateOf({ items, failure, isPartial }: FetchResult): SourceState {
  return isPartial || (failure !== null && items.length > 0) ? 'partial' : (failure ?? 'ready');
}

const isClusterObject = (data: unknown): data is ClusterObject =>
  typeof data === 'object' && data !== null && 'metadata' in data;

/** The objects in a watch hook's data, which for a named object starts as `{}` and may be null. */
export const hookItems = (data: unknown): readonly ClusterObject[] =>
  Array.isArray(data) ? (data as ClusterObject[]) : [data].filter(isClusterObject);

type Items = readonly ClusterObject[];

/** These change whenever a kubelet reports in, which is most of the events on a large cluster. */
const IGNORED_FIELDS = new Set(['resourceVersion', 'lastHeartbeatTime']);

function hasSameContent(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
  const [left, right] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const field in left)
    if (!IGNORED_FIELDS.has(field) && !hasSameContent(left[field], right[field])) return false;
  return Object.keys(right).every((field) => field in left || IGNORED_FIELDS.has(field));
}

export const itemKey = ({ metadata }: ClusterObject): string =>
  `${metadata.namespace ?? ''}/${metadata.name}`;

const keptFor = new WeakMap<ClusterObject, ClusterObject>();

/**
 * Trims the items that have arrived. An item that has not changed stays the same object as before, and so does
 * the list if none has, so that results cached for them stay valid.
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
    const cached = keptFor.get(item);
    if (cached) return cached;
    const before = predecessor(itemKey(item), index);
    const trimmed = trim(item);
    const kept = before && hasSameContent(before, trimmed) ? before : trimmed;
    keptFor.set(item, kept);
    return kept;
  });
  return sameItems(previous, items) ? previous : items;
}
