import type { Kind, ObjectOf } from './kinds';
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

export type SourceState = 'loading' | 'ready' | 'partial' | 'forbidden' | 'absent' | 'failed';

/** Items always come with their state, so that "could not be read" is not mistaken for "there are none". */
export interface ObjectList<T = ClusterObject> {
  state: SourceState;
  /** At most one for a named query, which is `absent` when there is no such object. */
  items: readonly T[];
  /** Why it could not be read, in English. Only the command line knows. */
  cause?: string;
}

export interface SnapshotEntry extends ObjectList {
  query: Query;
}

/** All that has been read from one cluster at one moment, by `queryKey`. */
export type Snapshot = ReadonlyMap<string, SnapshotEntry>;

const UNANSWERED: ObjectList<never> = { state: 'loading', items: [] };

export const snapshotOf = (answers: Iterable<SnapshotEntry>): Snapshot =>
  new Map(Array.from(answers, (answer) => [queryKey(answer.query), answer]));

export const read = <K extends Kind>(snapshot: Snapshot, query: Query<K>): ObjectList<ObjectOf[K]> =>
  (snapshot.get(queryKey(query)) ?? UNANSWERED) as ObjectList<ObjectOf[K]>;

export const readOne = <K extends Kind>(snapshot: Snapshot, query: Query<K>): ObjectOf[K] | undefined =>
  read(snapshot, query).items[0];

/** The data had stopped arriving. */
export interface Outage {
  /** `stale`: the API server answers, but the data has not caught up with it. */
  cause: 'unreachable' | 'stale';
  /** How long ago the data was last known to be current. */
  ageMs: number;
}

/** Where the objects came from. Only the caller knows that. */
export interface Origin {
  type: 'console' | 'cluster' | 'dump';
  /** The console's host, or the names of the files. */
  name?: string;
  /** Sentences about clocks that disagree. They matter because every duration depends on the clock that was used. */
  clockWarnings?: string[];
  outage?: Outage | null;
}
