import type { APIRequestCount } from '../cluster/objects';
import type { Query } from '../cluster/query';
import { compareNames, sortedByName, uniqueBy } from '../shared/ordering';
import { type Gap, gapsIn, isPreflight, type Reader } from './reader';

export interface Caller {
  username: string;
  userAgent: string | undefined;
}

/** An API that some version removes, and that was called in the last 24 hours. */
export interface RemovedApi {
  count: APIRequestCount;
  /** A Kubernetes version. */
  removedIn: string;
  /** Empty where the cluster records none. */
  callers: Caller[];
}

export interface RemovedApiEvidence {
  inUse: RemovedApi[];
  gaps: Gap[];
}

const REQUEST_COUNTS: Query<'APIRequestCount'> = { kind: 'APIRequestCount', listOnly: true };

/** These list every API that is served, and stop when it is gone. */
const IGNORED_CALLERS = new Set([
  'system:kube-controller-manager',
  'system:cluster-policy-controller',
  'system:serviceaccount:kube-system:generic-garbage-collector',
  'system:serviceaccount:kube-system:namespace-controller',
]);

function usageOf(count: APIRequestCount): RemovedApi[] {
  const { removedInRelease: removedIn, requestCount, currentHour, last24h } = count.status ?? {};
  if (!removedIn || !requestCount) return [];
  const all = [currentHour, ...(last24h ?? [])]
    .flatMap((hour) => hour?.byNode ?? [])
    .flatMap(({ byUser }) => byUser ?? [])
    .flatMap(({ username, userAgent, requestCount }) =>
      username && requestCount ? [{ username, userAgent }] : [],
    );
  const callers = uniqueBy(all, ({ username }) => username)
    .filter(({ username }) => !IGNORED_CALLERS.has(username))
    .sort((a, b) => compareNames(a.username, b.username));
  return callers.length > 0 || all.length === 0 ? [{ count, removedIn, callers }] : [];
}

export function readRemovedApis(reader: Reader): RemovedApiEvidence {
  const counts = reader.ask(REQUEST_COUNTS, isPreflight(reader));
  return { inUse: sortedByName(counts.items).flatMap(usageOf), gaps: gapsIn(counts) };
}
