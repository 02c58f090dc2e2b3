import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import type { Query } from '../../src/cluster/snapshot';
import { connect } from './connect';
import { mockApi, named, page, QUICK, send } from './testing/mock-api';
import * as queries from '../../src/cluster/queries';

const NODES = '/api/v1/nodes';

async function list(routes: Parameters<typeof mockApi>[0], query: Query = queries.NODES, timing = QUICK) {
  const api = await mockApi(routes);
  const { state, items, cause } = await (await connect(api, timing)).list(query);
  expect(new Set(api.requests.map(({ method }) => method))).toEqual(new Set(['GET']));
  return {
    state,
    items,
    cause,
    names: items.map((item) => item.metadata.name),
    urls: api.requests.slice(1).map(({ url }) => url),
  };
}

it('joins all pages, and starts again when a page has expired', async () => {
  const replies = [
    [page([named('stale')], { continue: 'old' }), 200],
    [{}, 410],
    [page([named('a')], { continue: 'new' }), 200],
    [page([named('b')]), 200],
  ] as [object, number][];
  const { state, names, urls } = await list({ [NODES]: (response) => send(response, ...replies.shift()!) });
  expect([state, names]).toEqual(['ready', ['a', 'b']]);
  expect(urls.map((url) => url!.split('?')[1])).toEqual([
    'limit=500',
    'limit=500&continue=old',
    'limit=500',
    'limit=500&continue=new',
  ]);
});

it('never returns half a list', async () => {
  const routes: Parameters<typeof mockApi>[0] = {
    [NODES]: (response, parameters) =>
      parameters.has('continue')
        ? send(response, {}, 500)
        : send(response, page([named('a')], { continue: 'x' })),
  };
  expect(await list(routes, queries.NODES, { ...QUICK, patience: 30 })).toMatchObject({
    state: 'failed',
    items: [],
  });
});

it.each([
  ['a login that expires', (response) => send(response, {}, 401), /login to .* has expired/],
  ['a login page', (response) => response.end('<html>'), /a web page, such as a login page/],
  ["a proxy's refusal", (response) => response.writeHead(403).end('<html>'), /A proxy .* refuses/],
  ['JSON that is no list', (response) => send(response, {}), /did not answer with a list/],
  [
    'a repeated continue token',
    (response) => send(response, page([named('a')], { continue: 'x' })),
    /repeats a continue token/,
  ],
])('names %s, and does not wait for it to pass', async (_, handler, cause) => {
  const source = await list({ [NODES]: handler });
  expect(source).toMatchObject({ state: 'failed', items: [], cause: expect.stringMatching(cause) });
  expect(source.urls.length).toBeLessThan(3);
});

it('gives up on a reply that drips', async () => {
  const drip = (response) => {
    const timer = setInterval(() => response.write(' '), 10);
    response.on('close', () => clearInterval(timer));
  };
  expect(await list({ [NODES]: drip }, queries.NODES, { ...QUICK, read: 1000 })).toMatchObject({
    state: 'failed',
    cause: expect.stringContaining('in time'),
  });
});

it('waits as long as a 429 asks', async () => {
  const times: number[] = [];
  const { names } = await list({
    [NODES]: (response) =>
      times.push(performance.now()) === 1
        ? send(response.setHeader('Retry-After', '1'), {}, 429)
        : send(response, page([named('a')])),
  });
  expect(names).toEqual(['a']);
  expect(times[1] - times[0]).toBeGreaterThan(950);
});

it('gives up on a 429 that asks for more than its patience', async () => {
  const routes: Parameters<typeof mockApi>[0] = {
    [NODES]: (response) => send(response.setHeader('Retry-After', '3600'), {}, 429),
  };
  expect(await list(routes, queries.NODES, { ...QUICK, patience: 30 })).toMatchObject({ state: 'failed' });
});

it('gives up on a reply that stops halfway', async () => {
  const timing = { ...QUICK, silence: 2000, patience: 0 };
  expect(await list({ [NODES]: (response) => response.write('{') }, queries.NODES, timing)).toMatchObject({
    state: 'failed',
  });
});

it.each([
  [403, 'forbidden'],
  [404, 'absent'],
  [401, 'failed'],
])('takes %i for %s', async (status, state) => {
  expect(await list({ [NODES]: (response) => send(response, {}, status) })).toMatchObject({
    state,
    items: [],
  });
});

it('does not believe the refusals of a server that is starting', async () => {
  const statuses = [503, 403, 404, 200];
  const { names } = await list({
    '/readyz': (response) => send(response, {}, 500),
    [NODES]: (response) => send(response, page([named('a')]), statuses.shift()),
  });
  expect(names).toEqual(['a']);
});

it('reads a compressed reply', async () => {
  const body = gzipSync(JSON.stringify(page([named('ä')])));
  const { names } = await list({
    [NODES]: (response) => response.setHeader('Content-Encoding', 'gzip').end(body),
  });
  expect(names).toEqual(['ä']);
});

it('drops the contents of a MachineConfig, also where only get is allowed', async () => {
  const path = '/apis/machineconfiguration.openshift.io/v1/machineconfigs';
  const object = { ...named('a'), spec: { osImageURL: 'os', config: 'pull secret' } };
  for (const status of [200, 403]) {
    const { items } = await list(
      {
        [path]: (response) => send(response, page([object]), status),
        [`${path}/a`]: (response) => send(response, object),
      },
      queries.machineConfig('a'),
    );
    expect(items).toEqual([
      {
        ...object,
        apiVersion: 'machineconfiguration.openshift.io/v1',
        kind: 'MachineConfig',
        spec: { osImageURL: 'os' },
      },
    ]);
  }
});

it.each([
  [queries.podsOn('n1'), '/api/v1/pods?fieldSelector=spec.nodeName=n1'],
  [
    queries.podsIn('shop', { matchLabels: { app: 'db' } }),
    '/api/v1/namespaces/shop/pods?labelSelector=app=db',
  ],
  [
    { kind: 'MachineConfigNode', name: 'n1', version: 'v1alpha1' },
    '/apis/machineconfiguration.openshift.io/v1alpha1/machineconfignodes?fieldSelector=metadata.name=n1',
  ],
])('asks for %j', async (query, url) => {
  expect(decodeURIComponent((await list({}, query)).urls[0]!)).toBe(`${url}&limit=500`);
});

it.each([queries.podsIn('..'), { kind: 'Secret' } as unknown as Query])(
  'sends nothing for %j',
  async (query) => {
    expect(await list({}, query)).toMatchObject({ state: 'absent', urls: [] });
  },
);
