import { text } from 'node:stream/consumers';
import { createSecureContext } from 'node:tls';
import { firingAlerts, hasAllAlerts } from '../../src/cluster/alerts';
import { keptFields } from '../../src/cluster/kept-fields';
import type { ObjectList } from '../../src/cluster/snapshot';
import { UserError } from '../user-error';
import type { ApiClient } from './api-client';
import { explain, ReplyError, StatusError } from './failures';
import { proxyAgent } from './proxy-agent';
import { readJson } from './read-json';
import { sendGet } from './send-get';
import { trustedAuthorities } from './trusted-authorities';

const ROUTE = '/apis/route.openshift.io/v1/namespaces/openshift-monitoring/routes/thanos-querier';
const INGRESS_CA = '/api/v1/namespaces/openshift-config-managed/configmaps/default-ingress-cert';

const NO_TOKEN = 'Monitoring takes only a token, and the kubeconfig has none. Run oc login as a user.';
const NO_ROUTE_ACCESS = 'You may not get the Route thanos-querier in openshift-monitoring.';
const NO_ROLE = 'Ask for the cluster-monitoring-view role.';

interface Route {
  status?: { ingress?: { host?: string; conditions?: { type: string; status: string }[] }[] | null };
}

/** Leaves out routers that rejected the Route, since they may serve somebody else's Route under that host name. */
const admittedHosts = ({ status }: Route): string[] =>
  (status?.ingress ?? [])
    .filter(
      ({ conditions }) => !conditions?.some((each) => each.type === 'Admitted' && each.status !== 'True'),
    )
    .flatMap(({ host = '' }) => (/^[\w.-]+(:\d+)?$/.test(host) ? [host] : []));

async function askThanos(client: ApiClient, hosts: string[], signal: AbortSignal): Promise<ObjectList> {
  const { token, ca, proxyUrl } = await client.login.credentials();
  if (!token) throw new UserError(NO_TOKEN);
  const ingress = await client
    .read<{ data?: Record<string, string> }>(INGRESS_CA, signal)
    .catch(() => undefined);
  const authorities = [ca, ingress?.data?.['ca-bundle.crt']].flatMap((each) => each || []);
  const options = {
    secureContext: createSecureContext({ ca: [...authorities, ...trustedAuthorities()] }),
    // Whatever the kubeconfig allows for the API server, the token goes to no other host unverified.
    rejectUnauthorized: true,
    headers: { Authorization: `Bearer ${token}` },
    signal,
  };

  let failure = new UserError('No router has admitted the Route thanos-querier in openshift-monitoring.');
  for (const origin of hosts.map((host) => `https://${host}`)) {
    try {
      const agent = proxyAgent(origin, proxyUrl, client.timing);
      const reply = await sendGet(`${origin}/api/v1/alerts`, { ...options, agent }, client.timing.probe);
      if (reply.status !== 200) {
        const body = await text(reply.body);
        if (reply.status === 403) return { state: 'forbidden', items: [], cause: NO_ROLE };
        throw new StatusError(reply.status, body, reply.headers.location);
      }
      const body = await readJson<{ status?: string }>(reply);
      if (body.status !== 'success') throw new ReplyError('did not answer with alerts.');
      return {
        state: hasAllAlerts(body) ? 'ready' : 'partial',
        items: firingAlerts(body).map((alert) => keptFields('Alert', alert)),
      };
    } catch (error) {
      failure = explain(origin, error);
    }
  }
  throw failure;
}

/** The firing alerts, from where oc takes them: the Route of Thanos Querier, with the user's token. */
export async function listAlerts(client: ApiClient, signal: AbortSignal): Promise<ObjectList> {
  try {
    return await askThanos(client, admittedHosts(await client.read<Route>(ROUTE, signal)), signal);
  } catch (error) {
    const state = await client.refusalOf(error, signal);
    if (state) return { state, items: [], ...(state === 'forbidden' && { cause: NO_ROUTE_ACCESS }) };
    return { state: 'failed', items: [], cause: explain(client.origin, error).message };
  }
}
