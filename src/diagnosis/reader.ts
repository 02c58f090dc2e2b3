import type { Kind, ObjectOf } from '../cluster/kinds';
import type { ErrorPattern } from '../cluster/messages/errors';
import {
  type Query,
  queryKey,
  type Snapshot,
  type SnapshotEntry,
  type SourceState,
} from '../cluster/snapshot';
import { memoize } from '../shared/memoize';
import { sortedByName } from '../shared/ordering';
import { updateOf } from '../update/read-update';
import { isAtRest, type Update } from '../update/update';

export interface Input {
  snapshot: Snapshot;
  now: number;
  /** The errors that have a remedy. Their table is in src/advice, so that pattern and remedy are one entry. */
  knownErrors: readonly ErrorPattern[];
  /** False leaves out what only the pre-flight check and the drain forecast need. */
  lookAhead: boolean;
}

/** A query that was asked and has no answer yet is `loading`. */
export interface QueryResult<T = unknown> {
  query: Query;
  state: SourceState | 'not-asked';
  items: readonly T[];
}

/** What has not been seen, and why. */
export type MissingData = Pick<QueryResult, 'query' | 'state'>;

/**
 * The only way to the snapshot. To read a query is to ask for it, so what is fetched and what is judged cannot differ,
 * and an answer that someone else asked for, such as an open drawer, is never seen.
 */
export interface Reader extends Omit<Input, 'snapshot'> {
  update: Update;
  /** Items come in order of name. With `isWanted` false nothing is fetched, and the result says so. */
  ask: <K extends Kind>(query: Query<K>, isWanted?: boolean) => QueryResult<ObjectOf[K]>;
  once: <T>(read: (reader: Reader) => T) => T;
  /** By key, in the order in which they were asked, which is their priority. */
  asked: ReadonlyMap<string, Query>;
  /** What the reading of subjects threw. */
  errors: readonly unknown[];
}

/** So that no finding depends on the order in which objects were listed. */
const inOrder = memoize((entry: SnapshotEntry) => ({ ...entry, items: sortedByName(entry.items) }));

export function createReader({ snapshot, now, knownErrors, lookAhead }: Input): Reader {
  const asked = new Map<string, Query>();
  const results = new Map<unknown, unknown>();
  const errors: unknown[] = [];
  const ask: Reader['ask'] = (query, isWanted = true) => {
    if (!isWanted) return { query, state: 'not-asked', items: [] };
    const key = queryKey(query);
    // A query is watched if anyone wants a watch, though others would make do with a list.
    if (!asked.has(key) || !query.listOnly) asked.set(key, query);
    const entry = snapshot.get(key);
    const result: QueryResult = entry ? inOrder(entry) : { query, state: 'loading', items: [] };
    return result as QueryResult<never>;
  };
  function once<T>(read: (reader: Reader) => T): T {
    try {
      if (!results.has(read)) results.set(read, read(reader));
    } catch (error) {
      // A malformed object costs only this subject its evidence.
      errors.push(error);
      const failed: Reader['ask'] = (query) => ({ query, state: 'failed', items: [] });
      const blind: Reader = { ...reader, ask: failed, once: (other) => other(blind) };
      results.set(read, read(blind));
    }
    return results.get(read) as T;
  }
  const reader = { update: updateOf(snapshot), now, knownErrors, lookAhead, ask, once, asked, errors };
  return reader;
}

/** Evidence that several detectors share. It is read once for each snapshot. */
export const readOnce =
  <T>(read: (reader: Reader) => T) =>
  (reader: Reader): T =>
    reader.once(read);

export const isPreflight = ({ update, lookAhead }: Reader): boolean => lookAhead && isAtRest(update);

export const missingIn = (...results: readonly MissingData[]): MissingData[] =>
  results.filter(({ state }) => state !== 'ready').map(({ query, state }) => ({ query, state }));
