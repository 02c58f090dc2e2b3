import type { Kind } from './kinds';
import type { ClusterObject, LabelSelector } from './objects';
import { selectorText, selects } from './selectors';

/** One list or one named object to read. The tab, a dump and a live cluster all answer the same queries. */
export interface Query<K extends Kind = Kind> {
  kind: K;
  /** The API version, where it is not the kind's usual one. */
  version?: string;
  namespace?: string;
  name?: string;
  labels?: LabelSelector;
  /** Dotted paths and the values that they must have, as in a field selector. */
  fields?: Record<string, string>;
  /** A bulky list that changes slowly: never watched, and read again every few minutes. No part of the key. */
  listOnly?: true;
}

export const fieldSelectorText = (fields: Record<string, string>): string =>
  Object.entries(fields)
    .map(([path, value]) => `${path}=${value}`)
    .sort()
    .join(',');

/** Equal for queries that ask the same thing. */
export const queryKey = ({ kind, version, namespace, name, labels, fields }: Query): string =>
  [kind, version, namespace, name, labels && selectorText(labels), fields && fieldSelectorText(fields)].join(
    '|',
  );

export const valueAt = (object: unknown, path: string): unknown =>
  path.split('.').reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], object);

/** Whether an API server would return this object, which must be of the query's kind. */
export function matchesQuery({ namespace, name, labels, fields }: Query, object: ClusterObject): boolean {
  return (
    (name === undefined || object.metadata.name === name) &&
    (namespace === undefined || object.metadata.namespace === namespace) &&
    (labels === undefined || selects(labels, object.metadata.labels)) &&
    (fields === undefined || Object.entries(fields).every(([path, value]) => valueAt(object, path) === value))
  );
}
