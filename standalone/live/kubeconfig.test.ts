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
const serverOf = (choice = {}) => loadKubeconfig(choice).cluster.server;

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
  expect(loadKubeconfig({ context: 'c' }).user.token).toBe('c');
});

it.each(['utf8', 'utf16le'] as const)('reads %s with a byte order mark', (encoding) => {
  const kubeconfig = file('config', Buffer.from(`\uFEFF${config('a')}\r\n`, encoding));
  expect(serverOf({ kubeconfig })).toBe('https://a.invalid');
});

it.each([
  ['an unknown context', config('a'), 'b', /has no context "b"/],
  ['no current context', 'clusters: []', undefined, /has no current context/],
  [
    'a field of the wrong type, without quoting it',
    kubeconfigText({ server: 'https://a.invalid' }, { 'as-groups': 'hunter2' }),
    undefined,
    /config: as-groups is not valid$/,
  ],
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
