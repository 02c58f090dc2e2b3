import type { Source } from '../../src/cluster/snapshot';
import type { Change, ClusterReader } from '../cluster-reader';
import { ApiClient } from './api-client';
import { isApiQuery } from './api-paths';
import { follow } from './follow';
import type { KubeconfigChoice } from './kubeconfig';
import { listPatiently } from './listing';
import { logIn } from './login';
import { probe } from './probe';
import { TIMING } from './timing';

/** The answer for alerts, which only the console can fetch. */
const ABSENT: Source = { state: 'absent', items: [] };

async function deliver(
  changes: AsyncIterable<Change> | Iterable<Change>,
  onChange: (change: Change) => void,
  signal: AbortSignal,
): Promise<void> {
  for await (const change of changes) if (!signal.aborted) onChange(change);
}

/** A reader of the kubeconfig's cluster. Throws a UserError if its ClusterVersion cannot be read. */
export async function connect(options: KubeconfigChoice, timing = TIMING): Promise<ClusterReader> {
  const login = await logIn(options, timing);
  const client = new ApiClient(login, timing);
  // The origin leaves out any password in the address.
  const now = (): Promise<number> => probe(client, new URL(login.server).origin);
  await now();
  return {
    now,
    list: (query) => (isApiQuery(query) ? listPatiently(client, query) : Promise.resolve(ABSENT)),
    watch(query, onChange, signal) {
      const changes = isApiQuery(query)
        ? follow(client, query, signal)
        : [{ type: 'LISTED', source: ABSENT } as const];
      void deliver(changes, onChange, signal);
    },
  };
}
