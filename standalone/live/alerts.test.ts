import { expect, it } from 'vitest';
import { ALERTS } from '../../src/cluster/queries';
import { connect } from './connect';
import { mockApi, QUICK, send } from './testing/mock-api';

const ROUTE = '/apis/route.openshift.io/v1/namespaces/openshift-monitoring/routes/thanos-querier';
const INGRESS_CA = '/api/v1/namespaces/openshift-config-managed/configmaps/default-ingress-cert';
const THANOS = '/api/v1/alerts';

const alerts = [
  { state: 'firing', labels: { alertname: 'Watchdog' } },
  { state: 'pending', labels: { alertname: 'Later' } },
];

async function setUp(admitted = 'True') {
  const thanos = await mockApi({
    [THANOS]: (response) => send(response, { status: 'success', data: { alerts } }),
  });
  const ingress = [
    { host: new URL(thanos.address).host, conditions: [{ type: 'Admitted', status: admitted }] },
  ];
  const api = await mockApi({
    [ROUTE]: (response) => send(response, { status: { ingress } }),
    [INGRESS_CA]: (response) => send(response, { data: { 'ca-bundle.crt': thanos.certificate.cert } }),
  });
  return { api, thanos, list: async () => (await connect(api, QUICK)).list(ALERTS) };
}

const failure = (state: string, cause: string) => ({
  state,
  items: [],
  cause: expect.stringContaining(cause),
});

it("reads the firing alerts with the user's token, trusting the cluster's ingress authority", async () => {
  const { thanos, list } = await setUp();
  expect(await list()).toMatchObject({ state: 'ready', items: [{ labels: { alertname: 'Watchdog' } }] });
  expect(thanos.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer first-token']);
});

it("sends nothing to a host that it cannot verify, even where the API server's check is off", async () => {
  const { api, thanos, list } = await setUp();
  api.routes[INGRESS_CA] = (response) => send(response, {}, 403);
  api.writeKubeconfig({ token: 'a' }, { 'insecure-skip-tls-verify': true });
  expect(await list()).toEqual(failure('failed', `${thanos.address} is not trusted`));
  expect(thanos.requests).toEqual([]);
});

it('sends nothing to a host that was not admitted', async () => {
  const { thanos, list } = await setUp('False');
  expect(await list()).toEqual(failure('failed', 'No router has admitted'));
  expect(thanos.requests).toEqual([]);
});

it('says what the user lacks', async () => {
  const { api, thanos, list } = await setUp();
  thanos.routes[THANOS] = (response) => response.writeHead(403).end('Forbidden');
  expect(await list()).toEqual(failure('forbidden', 'cluster-monitoring-view'));
  api.writeKubeconfig({});
  expect(await list()).toEqual(failure('failed', 'only a token'));
  api.routes[ROUTE] = (response) => send(response, {}, 403);
  expect(await list()).toEqual(failure('forbidden', 'Route thanos-querier'));
});

it.each([
  [{ status: 'error' }, 200, 'failed'],
  [{}, 404, 'failed'],
  [{}, 302, 'failed'],
  [{ status: 'success', data: { alerts: [] }, warnings: ['no store'] }, 200, 'partial'],
])('does not take %j with HTTP %i for a cluster without alerts', async (body, status, state) => {
  const { thanos, list } = await setUp();
  thanos.routes[THANOS] = (response) => send(response, body, status);
  expect((await list()).state).toBe(state);
});
