import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { oc, ocFetchOnHost, ocOn, ocPatch, ocUncordon, shellWord } from './commands';

/** The words that a real shell hands to `oc`, which here is a function that prints them. */
const wordsSeenBy = ({ line: command }: { line: string }) =>
  execFileSync('sh', ['-c', `oc() { printf '%s\\0' "$@"; }; ${command}`], { encoding: 'utf8' })
    .split('\0')
    .slice(0, -1);

it('hands every word to the program unchanged', () => {
  const tricky = [
    '',
    'a b',
    "it's",
    '$(echo x)',
    '`echo x`',
    '$HOME',
    '*',
    '~',
    'a;b',
    'a\\',
    '"',
    '#',
    '!',
    '{a,b}',
    'ü',
  ];
  const words = [...tricky, ...fc.sample(fc.string(), { seed: 1, numRuns: 500 })];
  expect(wordsSeenBy(oc(...words))).toEqual(words);
});

it('keeps a patch whole', () => {
  const patch = { data: { "it's $HOME": 'true' } };
  const words = wordsSeenBy(ocPatch({ kind: 'ConfigMap', name: 'a', namespace: 'b' }, patch));
  expect(words).toEqual([
    '-n',
    'b',
    'patch',
    'configmap/a',
    '--type=merge',
    '--patch',
    JSON.stringify(patch),
  ]);
});

it("fetches on a node with the proxy's variables, and runs nothing that their file holds", () => {
  const folder = mkdtempSync(join(tmpdir(), 'proxy-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [file, proxy] = [join(folder, 'proxy.env'), 'http://me:a;b$c@proxy.example.com'];
  const [shell, flag, script, ...rest] = wordsSeenBy(
    ocFetchOnHost('worker-1', 'printenv', 'HTTPS_PROXY'),
  ).slice(5);
  writeFileSync(file, `# A comment\nHTTPS_PROXY=${proxy}\nNO_PROXY=*\n`);
  const seen = execFileSync(shell, [flag, script.replace('/etc/mco/proxy.env', file), ...rest], {
    encoding: 'utf8',
  });
  expect(seen.trim()).toBe(proxy);
});

it('leaves plain names unquoted', () => {
  expect(ocOn('describe', { kind: 'Node', name: 'ip-10-0-1-2.internal' }).line).toBe(
    'oc describe node/ip-10-0-1-2.internal',
  );
});

it('replaces characters that would act when pasted', () => {
  expect(shellWord('a\nb\u001b[2J\u202e')).toBe("'a\uFFFDb\uFFFD[2J\uFFFD'");
});

it('never lets a name be read as a flag', () => {
  expect(ocOn('describe', { kind: 'Node', name: '--all' }).line).toBe('oc describe node/--all');
  expect(ocUncordon('--all').line).toBe('oc adm uncordon -- --all');
});
