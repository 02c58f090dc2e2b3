import type { ClusterObject } from '../../src/cluster/objects';
import { CLUSTER_VERSION } from '../../src/cluster/queries';
import { withDeadline } from '../deadline';
import { LoginError, UserError } from '../user-error';
import type { ApiClient } from './api-client';
import { objectPath } from './api-paths';
import { explain } from './failures';
import { readJson } from './read-json';

/** Reads ClusterVersion and returns the time of the reply, or throws a UserError that says what is wrong. */
export async function probe(client: ApiClient, outer?: AbortSignal): Promise<number> {
  const { origin } = client;
  const notOpenShift = new UserError(`${origin} is not an OpenShift cluster: it has no ClusterVersion.`);
  // This comes before the deadline starts, since a credential plugin has its own time limit.
  await client.login.credentials();
  const { probe: silence, patience } = client.timing;
  return withDeadline(silence + patience, outer, async (signal) => {
    try {
      const reply = await client.open(objectPath(CLUSTER_VERSION), signal, silence);
      if ((await readJson<Partial<ClusterObject>>(reply)).kind !== 'ClusterVersion') throw notOpenShift;
      return Date.parse(reply.headers.date ?? '') || Date.now();
    } catch (error) {
      const failure = explain(origin, error);
      const refusal = failure instanceof LoginError ? undefined : await client.refusalOf(error, signal);
      if (refusal === 'forbidden')
        throw new LoginError(
          `You may not read ClusterVersion on ${origin}. Ask for the cluster-reader role.`,
        );
      throw refusal === 'absent' ? notOpenShift : failure;
    }
  });
}
