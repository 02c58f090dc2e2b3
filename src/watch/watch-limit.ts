import type { Query } from '../cluster/snapshot';
import { unique } from '../shared/ordering';

/** Each watch holds a socket in the browser, the console and the API server. */
export const MAX_WATCHES = 64;
/** This many of the first queries always have a watch: the basic ones and those of an open drawer. */
const ALWAYS_WATCHED = 40;
/** A query keeps its watch until it falls past this place, so that a small change of order restarts none. */
const KEPT_WATCHED = 96;

/** A rendered MachineConfig never changes, and a watch would keep its pull secret in the console's store. */
export const isListOnly = ({ listOnly, kind }: Query): boolean => listOnly ?? kind === 'MachineConfig';

/** The keys of the queries to watch, out of all that are wanted, most important first. The rest are listed in turn. */
export function keysToWatch(
  wanted: ReadonlyMap<string, Query>,
  isWatched: (key: string) => boolean,
): Set<string> {
  const entries = [...wanted].filter(([, query]) => !isListOnly(query));
  // Alerts are polled, and no list request could read them.
  const alerts = entries.filter(([, { kind }]) => kind === 'Alert').map(([key]) => key);
  const keys = entries.slice(0, KEPT_WATCHED).map(([key]) => key);
  const candidates = [...alerts, ...keys.slice(0, ALWAYS_WATCHED), ...keys.filter(isWatched), ...keys];
  return new Set(unique(candidates).slice(0, MAX_WATCHES));
}
