import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { UserError } from '../user-error';
import { loadKubeconfig } from './kubeconfig';
import { kubeconfigText } from './testing/kubeconfig-text';
import { temporaryFolder } from './testing/mock-api';

let home: string;
beforeEach(() => {
  home = temporaryFolder();
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home).stubEnv('KUBECONFIG', '');
});
afterEach(() => vi.unstubAllEnvs());

function file(name: string, content: string | Buffer) {
  mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
  writeFileSync(path.join(home, name), content);
  return path.join(home, name);
}
const config = (host: string, name = host) =>
  kubeconfigText({ server: `https://${host}.invalid` }, { token: host }, name);
const serverOf = (choice = {}) => loadKubeconfig(choice).getCurrentCluster()?.server;

it('has no default server', () => {
  expect(serverOf).toThrow(UserError);
  expect(serverOf).toThrow(`No kubeconfig at ${path.join(home, '.kube', 'config')}.`);
});

it('prefers the option to KUBECONFIG, and KUBECONFIG to the home folder', () => {
  file('.kube/config', config('home'));
  expect(serverOf()).toBe('https://home.invalid');
  vi.stubEnv('KUBECONFIG', file('variable', config('variable')));
  expect(serverOf()).toBe('https://variable.invalid');
  expect(serverOf({ kubeconfig: file('option', config('option')) })).toBe('https://option.invalid');
  expect(() => serverOf({ kubeconfig: path.join(home, 'typo') })).toThrow(/No kubeconfig at .*typo/);
});

it('merges files as oc does, past missing and empty ones', () => {
  const files = [
    path.join(home, 'missing'),
    file('empty', ''),
    file('a', config('a', 'admin')),
    file('b', config('b', 'admin')),
    file('c', config('c')),
  ];
  vi.stubEnv('KUBECONFIG', files.join(path.delimiter));
  expect(serverOf()).toBe('https://a.invalid');
  expect(loadKubeconfig({ context: 'c' }).getCurrentUser()?.token).toBe('c');
});

it.each(['utf8', 'utf16le'] as const)('reads %s with a byte order mark', (encoding) => {
  const kubeconfig = file('config', Buffer.from(`\uFEFF${config('a')}\r\n`, encoding));
  expect(serverOf({ kubeconfig })).toBe('https://a.invalid');
});

it("takes a proxy from the environment, after the kubeconfig's own", () => {
  vi.stubEnv('HTTPS_PROXY', 'http://variable.invalid').stubEnv('NO_PROXY', 'other.invalid');
  const proxyOf = (cluster: object) =>
    loadKubeconfig({
      kubeconfig: file('config', kubeconfigText({ server: 'https://a.invalid', ...cluster }, {})),
    }).getCurrentCluster()!.proxyUrl;
  expect(proxyOf({})).toBe('http://variable.invalid');
  expect(proxyOf({ 'proxy-url': 'http://own.invalid' })).toBe('http://own.invalid');
});

it('finds a certificate beside the kubeconfig', () => {
  const text = kubeconfigText({ server: 'https://a.invalid', 'certificate-authority': 'ca.crt' }, {});
  const { caFile } = loadKubeconfig({ kubeconfig: file('auth/config', text) }).getCurrentCluster()!;
  expect(caFile).toBe(path.join(home, 'auth', 'ca.crt'));
});

it('finds a credential plugin beside the kubeconfig, and a bare name on PATH', () => {
  const commandOf = (command: string) =>
    loadKubeconfig({
      kubeconfig: file('auth/config', kubeconfigText({ server: 'https://a.invalid' }, { exec: { command } })),
    }).getCurrentUser()!.exec.command;
  expect(commandOf('./log-in')).toBe(path.join(home, 'auth', 'log-in'));
  expect(commandOf('oc')).toBe('oc');
});

it.each([
  ['an unknown context', config('a'), 'b', /has no context "b"/],
  ['no current context', 'clusters: []', undefined, /has no current context/],
  ['no server', kubeconfigText({}, {}), undefined, /gives no server address/],
  [
    'a server that is no address',
    kubeconfigText({ server: 'what' }, {}),
    undefined,
    /gives no server address/,
  ],
  [
    'bad YAML, without quoting it',
    'token: hunter2\n  a: [',
    undefined,
    /^Cannot read the kubeconfig (?!.*hunter2).*$/,
  ],
])('names %s', (_, text, context, message) => {
  expect(() => serverOf({ kubeconfig: file('config', text), context })).toThrow(message);
});
