import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { connect } from './connect';
import { proxyAgent } from './proxy-agent';
import { mockApi, QUICK, send, VERSION_PATH } from './testing/mock-api';

afterEach(() => vi.unstubAllEnvs());

const NO_AUTHORITY = { 'certificate-authority-data': undefined };

async function setUp() {
  const api = await mockApi();
  const beside = (name: string, content: string) => {
    const file = path.join(path.dirname(api.kubeconfig), name);
    writeFileSync(file, content, { mode: 0o755 });
    return file;
  };
  async function headersFor(user: object, cluster = {}) {
    api.writeKubeconfig(user, cluster);
    await connect(api, QUICK);
    return api.requests.at(-1).headersDistinct;
  }
  return { api, beside, headersFor };
}

it('reads a token file beside the kubeconfig, and again once its token is refused', async () => {
  const { api, beside, headersFor } = await setUp();
  beside('token', 'old\n');
  expect((await headersFor({ tokenFile: 'token' })).authorization).toEqual(['Bearer old']);

  const reader = await connect(api, QUICK);
  beside('token', 'new\n');
  api.routes[VERSION_PATH] = (response, _, { headers }) =>
    send(response, { kind: 'ClusterVersion' }, headers.authorization === 'Bearer new' ? 200 : 401);
  await expect(reader.now()).resolves.toBeGreaterThan(0);
});

it.each([
  [{ 'auth-provider': { name: 'oidc', config: { 'id-token': 'a' } } }, { authorization: ['Bearer a'] }],
  [{ username: 'a', password: 'b' }, { authorization: [`Basic ${btoa('a:b')}`] }],
  [
    { as: 'a', 'as-uid': '1', 'as-groups': ['b', 'c'], 'as-user-extra': { 'x/reason': ['d'] } },
    {
      'impersonate-user': ['a'],
      'impersonate-uid': ['1'],
      'impersonate-group': ['b', 'c'],
      'impersonate-extra-x%2freason': ['d'],
    },
  ],
])('sends the user %j', async (user, headers) => {
  expect({ ...(await (await setUp()).headersFor(user)) }).toMatchObject(headers);
});

it('runs a credential plugin beside the kubeconfig, with KUBERNETES_EXEC_INFO', async () => {
  const { api, beside, headersFor } = await setUp();
  const token = 'process.env.WORD + btoa(process.env.KUBERNETES_EXEC_INFO)';
  beside('log-in', `#!${process.execPath}\nconsole.log(JSON.stringify({ status: { token: ${token} } }))`);
  const exec = { apiVersion: 'v', command: './log-in', env: [{ name: 'WORD', value: 'word.' }] };
  const infoFor = async (more: object) =>
    JSON.parse(atob((await headersFor({ exec: { ...exec, ...more } })).authorization[0].split('word.')[1]));

  expect(await infoFor({})).toEqual({
    apiVersion: 'v',
    kind: 'ExecCredential',
    spec: { interactive: false },
  });
  expect((await infoFor({ provideClusterInfo: true })).spec.cluster).toEqual({
    server: api.address,
    'certificate-authority-data': btoa(api.certificate.cert),
  });
});

it('trusts an authority beside the kubeconfig or in SSL_CERT_FILE, and skips the check only if told to', async () => {
  const { api, beside, headersFor } = await setUp();
  const file = beside('ca.crt', api.certificate.cert);
  await expect(headersFor({}, NO_AUTHORITY)).rejects.toThrow('not trusted');
  await expect(headersFor({}, { 'tls-server-name': 'other.invalid' })).rejects.toThrow('not trusted');
  await headersFor({}, { ...NO_AUTHORITY, 'certificate-authority': 'ca.crt' });
  await headersFor({}, { ...NO_AUTHORITY, 'insecure-skip-tls-verify': true });
  vi.stubEnv('SSL_CERT_FILE', file);
  await headersFor({}, NO_AUTHORITY);
  expect(api.requests).toHaveLength(3);
});

it("takes a proxy from the environment, after the kubeconfig's own", () => {
  vi.stubEnv('HTTPS_PROXY', 'http://variable.invalid').stubEnv('NO_PROXY', 'other.invalid');
  const proxyOf = (own: string) => proxyAgent('https://a.invalid', own, QUICK).proxy.host;
  expect([proxyOf(''), proxyOf('http://own.invalid')]).toEqual(['variable.invalid', 'own.invalid']);
});
