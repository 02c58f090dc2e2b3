import type { ObjectList, Query } from '../../src/cluster/snapshot';
import type { Change, ClusterReader } from '../cluster-reader';
import { withDeadline } from '../deadline';
import { listAlerts } from './alerts';
import { ApiClient } from './api-client';
import { isApiQuery } from './api-paths';
import { follow } from './follow';
import type { KubeconfigChoice } from './kubeconfig';
import { listPatiently } from './listing';
import { logIn } from './login';
import { readLog } from './pod-log';
import { probe } from './probe';
import { TIMING } from './timing';

/** A reader of the kubeconfig's cluster. Throws a UserError if its ClusterVersion cannot be read. */
export async function connect(options: KubeconfigChoice, timing = TIMING): Promise<ClusterReader> {
  const client = new ApiClient(logIn(options, timing), timing);
  await probe(client);

  const list = (query: Query, outer?: AbortSignal): Promise<ObjectList> =>
    withDeadline(timing.read, outer, async (signal) => {
      if (isApiQuery(query)) return listPatiently(client, query, signal);
      return query.kind === 'Alert' ? listAlerts(client, signal) : { state: 'absent', items: [] };
    });

  async function watch(query: Query, onChange: (change: Change) => void, signal: AbortSignal): Promise<void> {
    // Alerts cannot be watched.
    const changes = isApiQuery(query)
      ? follow(client, query, signal)
      : [{ type: 'LISTED', source: await list(query, signal) } as const];
    for await (const change of changes) if (!signal.aborted) onChange(change);
  }

  return {
    // Kept low, since an API server has little capacity to spare during an update.
    concurrency: 6,
    now: (signal) => probe(client, signal),
    list,
    watch: (...args) => void watch(...args),
    log: (request) => withDeadline(timing.read, undefined, (signal) => readLog(client, request, signal)),
  };
}
