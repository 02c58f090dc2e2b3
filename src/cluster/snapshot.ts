import type { Kind, ObjectOf } from './kinds';
import type { ClusterObject } from './objects';
import { type Query, queryKey } from './query';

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
