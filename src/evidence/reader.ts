import type { Kind, ObjectOf } from '../cluster/kinds';
import { type Query, queryKey } from '../cluster/query';
import type { Snapshot, SourceState } from '../cluster/snapshot';
import { minutesBetween, type Time } from '../shared/time';
import { isAtRest, type Update } from '../update/update';

export interface Scene {
  snapshot: Snapshot;
  update: Update;
  now: number;
  /** False leaves out what only the pre-flight check and the drain forecast need. */
  lookAhead?: boolean | undefined;
}

/** The answer to one query. A query that was asked and has no answer yet is `loading`. */
export interface Reading<T = unknown> {
  query: Query;
  state: SourceState | 'not-asked';
  items: readonly T[];
}

/** What a subject has not seen, and why. */
export type Gap = Pick<Reading, 'query' | 'state'>;

/**
 * A subject's only way to the snapshot. To read a query is to ask for it, so what is fetched and what is judged
 * cannot differ, and an answer that someone else asked for, such as an open drawer, is never seen.
 */
export interface Reader {
  update: Update;
  now: number;
  lookAhead: boolean;
  /** With `isWanted` false nothing is fetched, and the reading says so. */
  ask<K extends Kind>(query: Query<K>, isWanted?: boolean): Reading<ObjectOf[K]>;
}

export interface Observed<T> {
  facts: T;
  /** In the order in which they were asked, which is their priority. */
  queries: Query[];
}

/** Runs a subject, and returns what it found together with what it asked. */
export function observe<T>(
  { snapshot, update, now, lookAhead = true }: Scene,
  subject: (reader: Reader) => T,
): Observed<T> {
  const asked = new Map<string, Query>();
  const ask: Reader['ask'] = (query, isWanted = true) => {
    if (!isWanted) return { query, state: 'not-asked', items: [] };
    const key = queryKey(query);
    // One subject's wish for a watch outweighs another's for a list.
    if (!asked.has(key) || !query.listOnly) asked.set(key, query);
    return (snapshot.get(key) ?? { query, state: 'loading', items: [] }) as Reading<never>;
  };
  const facts = subject({ update, now, lookAhead, ask });
  return { facts, queries: [...asked.values()] };
}

export const isPreflight = ({ update, lookAhead }: Reader): boolean => lookAhead && isAtRest(update);

export const gapsIn = (...readings: readonly Gap[]): Gap[] =>
  readings.filter(({ state }) => state !== 'ready').map(({ query, state }) => ({ query, state }));

/** Most waits end within this many minutes, so their evidence is not worth a request before then. */
export const SETTLE_MINUTES = 2;

/** A wait that nothing dates may be of any age. */
export const hasLasted = (since: Time, minutes: number, now: number): boolean =>
  since === undefined || minutesBetween(since, now) >= minutes;
