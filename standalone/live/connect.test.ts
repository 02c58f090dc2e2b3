import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, createConnection, createServer as createTcpServer } from 'node:net';
import { pipeline } from 'node:stream';
import { describe, expect, it, onTestFinished } from 'vitest';
import { UserError } from '../user-error';
import { connect } from './connect';
import { mockApi, QUICK, send, VERSION_PATH } from './testing/mock-api';
import { selfSigned } from './testing/self-signed';

type Api = Awaited<ReturnType<typeof mockApi>>;
const answering =
  (status: number, body = {}) =>
  (api: Api) =>
    (api.routes[VERSION_PATH] = (response) => send(response, body, status));

const replying = (handler: Api['routes'][string]) => (api: Api) => (api.routes[VERSION_PATH] = handler);

describe('says in one line what is wrong', () => {
  it.each<[string, (api: Api) => unknown, RegExp]>([
    ['an expired login', answering(401), /login to .* has expired/],
    ['no login', answering(403, { message: 'User "system:anonymous" cannot get' }), /not logged in/],
    ['no permission', answering(403), /may not read ClusterVersion/],
    ['plain Kubernetes', answering(404), /not an OpenShift cluster/],
    ['a login page', replying((response) => response.end('<html>')), /web page, such as a login page/],
    ['half of the JSON', replying((response) => response.end('{"kind":')), /cut its reply short/],
    [
      'a connection that breaks in the reply',
      replying((response) => response.write('{', () => response.destroy())),
      /cut its reply short/,
    ],
    [
      'a redirect',
      replying((response) =>
        response.writeHead(302, { Location: 'https://sso.invalid/?a=first-token' }).end(),
      ),
      /redirects to https:\/\/sso\.invalid \(HTTP 302\)/,
    ],
    [
      "a gateway's refusal",
      replying((response) => response.writeHead(403).end('Denied')),
      /proxy .* refuses/,
    ],
    [
      'a missing token file',
      (api) => api.writeKubeconfig({ tokenFile: 'gone' }),
      /credentials: ENOENT.*gone/,
    ],
    [
      'a credential plugin that is missing',
      (api) => api.writeKubeconfig({ exec: { command: './gone' } }),
      /plugin is not installed/,
    ],
    ['a failing server', answering(503), /not ready: it answers HTTP 503/],
    [
      'a 404 from a server that is starting',
      (api) => [answering(404)(api), (api.routes['/readyz'] = (response) => send(response, {}, 500))],
      /not ready/,
    ],
    [
      'an untrusted certificate',
      (api) => api.writeKubeconfig({}, { 'certificate-authority-data': btoa(selfSigned().cert) }),
      /certificate of .* is not trusted/,
    ],
    ['a server that is down', (api) => api.goDown(), /^Cannot reach https:\/\/127\.0\.0\.1:\d+: ./],
    [
      'a credential plugin that fails',
      (api) => api.writeKubeconfig({ exec: { command: process.execPath, args: ['-e', 'throw "a\\nb"'] } }),
      /Cannot use the kubeconfig's credentials/,
    ],
    [
      'a credential plugin that fails without a word',
      (api) => api.writeKubeconfig({ exec: { command: process.execPath, args: ['-e', 'process.exit(1)'] } }),
      /credential plugin failed/,
    ],
    [
      'a credential plugin that prints a bare token',
      (api) => api.writeKubeconfig({ exec: { command: process.execPath, args: ['-p', '"first-token"'] } }),
      /printed no ExecCredential/,
    ],
    [
      'a damaged client certificate',
      (api) => api.writeKubeconfig({ 'client-certificate-data': btoa('damaged') }),
      /Cannot use the kubeconfig's credentials/,
    ],
  ])('%s', async (_, arrange, message) => {
    const api = await mockApi();
    arrange(api);
    const error = await connect(api, QUICK).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toMatch(/\n|first-token/);
  });

  it('a frozen server', async () => {
    const api = await mockApi({ [VERSION_PATH]: () => undefined });
    await expect(connect(api, { ...QUICK, probe: 50 })).rejects.toThrow(/Cannot reach .*: no answer in time/);
  });

  it.each(['http', 'socks5'])('a frozen %s proxy', async (scheme) => {
    const api = await mockApi();
    const proxy = createTcpServer((socket) => socket.resume().unref());
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    api.writeKubeconfig(
      {},
      { 'proxy-url': `${scheme}://127.0.0.1:${(proxy.address() as AddressInfo).port}` },
    );
    await expect(connect(api, { ...QUICK, probe: 50 })).rejects.toThrow(/Cannot reach .*: no answer in time/);
  });

  it.each([
    [403, /proxy .* refuses the request \(HTTP 403\)/],
    [407, /proxy .* asks for a login \(HTTP 407\)/],
  ])('a proxy that answers %i', async (status, message) => {
    const api = await mockApi();
    const proxy = createServer().on('connect', (_, client) => client.end(`HTTP/1.1 ${status} No\r\n\r\n`));
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    api.writeKubeconfig({}, { 'proxy-url': `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
    await expect(connect(api, QUICK)).rejects.toThrow(message);
  });

  it('a credential plugin that waits for a login', async () => {
    const api = await mockApi();
    api.writeKubeconfig({ exec: { command: process.execPath, args: ['-e', 'setInterval(() => {}, 20)'] } });
    await expect(connect(api, { ...QUICK, probe: 50 })).rejects.toThrow(/waiting for a login/);
  });
});

it('takes the time from the Date header, and has none while the server is down', async () => {
  const api = await mockApi({
    [VERSION_PATH]: (response) =>
      send(response.setHeader('Date', 'Tue, 04 Mar 2025 10:00:00 GMT'), { kind: 'ClusterVersion' }),
  });
  const reader = await connect(api, QUICK);
  expect(await reader.now()).toBe(Date.parse('2025-03-04T10:00:00Z'));
  api.goDown();
  await expect(reader.now()).rejects.toThrow(/Cannot reach/);
});

it('picks up a new login, but never one for another server', async () => {
  const api = await mockApi();
  const reader = await connect(api, QUICK);
  api.routes[VERSION_PATH] = (response, _, { headers }) =>
    send(response, { kind: 'ClusterVersion' }, headers.authorization === 'Bearer second-token' ? 200 : 401);

  api.writeKubeconfig({ token: 'second-token' }, { server: (await mockApi()).address });
  await expect(reader.now()).rejects.toThrow(/expired/);
  api.writeKubeconfig({ token: 'second-token' });
  await expect(reader.now()).resolves.toBeGreaterThan(0);
});

it('reads a plain HTTP server, and sends it no credentials', async () => {
  const api = await mockApi();
  const sent: unknown[] = [];
  const plain = createServer(({ headers }, response) => {
    sent.push(headers.authorization);
    send(response, { kind: 'ClusterVersion' });
  });
  await once(plain.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void plain.close());
  api.writeKubeconfig(
    { token: 'a' },
    { server: `http://127.0.0.1:${(plain.address() as AddressInfo).port}` },
  );
  await connect(api, QUICK);
  expect(sent).toEqual([undefined]);
});

it('goes through a proxy', async () => {
  const api = await mockApi();
  const { host, port } = new URL(api.address);
  const tunnels: unknown[] = [];
  const proxy = createServer().on('connect', ({ url }, client) => {
    tunnels.push(url);
    const server = createConnection(Number(port), '127.0.0.1');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(client, server, client, () => undefined);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  api.writeKubeconfig({}, { 'proxy-url': `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` });
  await connect(api, QUICK);
  expect(tunnels).toEqual([host]);
});

it('reads the end of a log, or says why there is none', async () => {
  const path = '/api/v1/namespaces/a/pods/b/log';
  const api = await mockApi({ [path]: (response, parameters) => response.end(String(parameters)) });
  const reader = await connect(api, QUICK);
  const request = { namespace: 'a', pod: 'b', container: 'c', previous: true, tailLines: 5, limitBytes: 99 };
  expect(await reader.log(request)).toEqual({
    status: 200,
    text: 'container=c&previous=true&tailLines=5&limitBytes=99',
  });
  api.routes[path] = (response) => send(response, { message: 'waiting to start' }, 400);
  expect(await reader.log(request)).toEqual({ status: 400, text: 'waiting to start' });
  api.goDown();
  expect(await reader.log(request)).toEqual({ status: 502, text: expect.stringContaining('Cannot reach') });
});

it('waits as long as a first reply of 429 asks, though no reply may take that long', async () => {
  let replies = 0;
  const api = await mockApi({
    [VERSION_PATH]: (response) =>
      replies++ === 0
        ? response.writeHead(429, { 'Retry-After': '3' }).end()
        : send(response, { kind: 'ClusterVersion' }),
  });
  await connect(api, { ...QUICK, probe: 2000, patience: 60_000 });
  expect(replies).toBe(2);
});
