import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { name, version } from '../../package.json';
import { list, node, OBJECTS, toJson, toYaml } from '../dumps/testing/sample-cluster';
import { fileOf, folderOf } from '../dumps/testing/saved-files';

const YAML = toYaml(list(OBJECTS));
const manyNodes = () => toJson([...OBJECTS, ...Array.from({ length: 3000 }, (_, i) => node(`extra-${i}`))]);

const start = (args: string[], env = {}) =>
  spawn(process.execPath, ['--import', 'tsx', join(import.meta.dirname, 'main.ts'), ...args], {
    env: { ...process.env, ...env },
  });

async function run(args: string[], { stdin = '', env = {} } = {}) {
  const child = start(args, env);
  child.stdin.end(stdin);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, code };
}

it('prints its version and its help', async () => {
  expect(await run(['--version'])).toEqual({ stdout: `${version}\n`, stderr: '', code: 0 });
  expect(await run(['report', '--help'])).toMatchObject({
    stdout: expect.stringContaining('--markdown'),
    code: 0,
  });
});

it('prints a report as text and as Markdown', async () => {
  const [plain, markdown] = await Promise.all([
    run(['report', fileOf(YAML)]),
    run(['report', fileOf(YAML), '--markdown']),
  ]);
  for (const result of [plain, markdown])
    expect(result).toEqual({ stdout: expect.stringMatching(/4\\?\.20\\?\.2/), stderr: '', code: 0 });
  expect(markdown.stdout).not.toBe(plain.stdout);
});

it('prints all of a large JSON report on standard input, as of --now', async () => {
  const { stdout } = await run(['report', '-', '--json', '--now', '2026-03-11T00:00:00Z'], {
    stdin: manyNodes(),
  });
  const report = JSON.parse(stdout);
  expect(report.nodes).toHaveLength(3002);
  expect(Date.parse(report.assessedAt)).toBe(Date.parse('2026-03-11T00:00:00Z'));
});

it('says nothing when its reader leaves', async () => {
  const child = start(['report', fileOf(manyNodes()), '--json']);
  child.stdout.destroy();
  const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
  expect({ stderr, code }).toEqual({ stderr: '', code: 0 });
});

it('fails with one line that a file name cannot break', async () => {
  const { stdout, stderr, code } = await run(['report', 'gone\n\x1b[2J.yaml']);
  expect({ stdout, code }).toEqual({ stdout: '', code: 2 });
  expect(stderr).toMatch(/^gone\P{Cc}* does not exist\n$/u);
});

it('reads from where npm was run, and warns on standard error', async () => {
  const INIT_CWD = folderOf({ 'dump/cluster.yaml': YAML, 'dump/nodes.yaml': '' });
  const env = { INIT_CWD, npm_package_name: name, npm_lifecycle_event: 'report' };
  const { stdout, stderr, code } = await run(['report', 'dump', '--json'], { env });
  expect(code).toBe(0);
  expect(Object.values(JSON.parse(stdout).sources)).toContain('partial');
  expect(stderr).toMatch(/^Warning: .*nodes\.yaml is empty.*\n$/);
});
