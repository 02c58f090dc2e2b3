import { text } from 'node:stream/consumers';
import type { ClusterObject } from '../../src/cluster/objects';
import { CLUSTER_VERSION } from '../../src/cluster/queries';
import { UserError } from '../user-error';
import { type ApiClient, StatusError } from './api-client';
import { objectPath } from './api-paths';
import { firstLine } from './first-line';

const UNTRUSTED = /CERT|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/;

const notOpenShift = (server: string): string =>
  `${server} is not an OpenShift cluster: it has no ClusterVersion.`;

async function explainStatus(
  client: ApiClient,
  server: string,
  { status, body }: StatusError,
): Promise<string> {
  if (status === 401) return `Your login to ${server} has expired or is not valid. Run oc login.`;
  if (status === 403 && body.includes('system:anonymous'))
    return `You are not logged in to ${server}. Run oc login.`;
  const refused = status === 403 || status === 404;
  if (!refused || (await client.isStarting(AbortSignal.timeout(client.timing.probe)))) {
    return `${server} is not ready: it answers HTTP ${status}. Try again in a minute.`;
  }
  return status === 404
    ? notOpenShift(server)
    : `You may not read ClusterVersion on ${server}. Ask for the cluster-reader role.`;
}

async function explain(client: ApiClient, server: string, error: unknown): Promise<string> {
  if (error instanceof UserError) return error.message;
  if (error instanceof StatusError) return explainStatus(client, server, error);
  if (error instanceof SyntaxError) return notOpenShift(server);
  const { code = '' } = error as NodeJS.ErrnoException;
  if (UNTRUSTED.test(code)) {
    return `The certificate of ${server} is not trusted (${code}). Run oc login with --certificate-authority.`;
  }
  return `Cannot reach ${server}: ${code === 'ABORT_ERR' ? 'no answer in time' : firstLine(error) || code}.`;
}

/** Reads ClusterVersion and returns the time of the reply, or throws a UserError that says what is wrong. */
export async function probe(client: ApiClient, server: string): Promise<number> {
  const signal = AbortSignal.timeout(client.timing.probe);
  try {
    const { headers, body } = await client.open(objectPath(CLUSTER_VERSION), signal);
    const object = JSON.parse(await text(body)) as Partial<ClusterObject> | null;
    if (object?.kind !== 'ClusterVersion') throw new UserError(notOpenShift(server));
    return Date.parse(headers.date ?? '') || Date.now();
  } catch (error) {
    throw new UserError(await explain(client, server, error));
  }
}
