import { cpSync, existsSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { PLUGIN } from './parts/helm';
import { ROOT } from './parts/paths';
import { startPreview } from './parts/preview';
import { newFolder, succeed } from './parts/programs';
import { simulation } from './parts/simulated';

function emptyFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** The work tree as it would be cloned, with changes that are not committed yet. */
async function checkout() {
  const folder = emptyFolder();
  const files = (
    await succeed('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'])
  ).split('\0');
  for (const file of files.filter((name) => name && existsSync(path.join(ROOT, name)))) {
    cpSync(path.join(ROOT, file), path.join(folder, file));
  }
  return folder;
}

async function packed() {
  const cwd = await checkout();
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(cwd, 'node_modules'));
  const [{ filename }] = JSON.parse(await succeed('npm', ['pack', '--json'], { cwd }));
  return path.join(cwd, filename);
}

async function gitUrl() {
  const cwd = await checkout();
  const git = (...args: string[]) =>
    succeed('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd });
  await git('init');
  await git('add', '.');
  await git('commit', '--no-gpg-sign', '--message', 'Test');
  return `git+${pathToFileURL(cwd)}`;
}

// A git URL makes npm install and build everything again.
it.each([['npm pack', packed], ...(process.env.FULL_SWEEP ? [['a git URL', gitUrl]] : [])])(
  'works, and holds nothing needless, when installed from %s',
  async (_, source) => {
    const cwd = emptyFolder();
    writeFileSync(path.join(cwd, 'package.json'), '{}');
    await succeed('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', await source()], { cwd });
    const command = path.join(cwd, 'node_modules/.bin/update-status');

    const files = readdirSync(path.join(cwd, 'node_modules', PLUGIN), { recursive: true, encoding: 'utf8' });
    expect(files.sort()).toEqual([
      'LICENSE',
      'README.md',
      'dist',
      'dist/cli',
      'dist/cli/update-status.mjs',
      'package.json',
    ]);
    expect(readdirSync(path.join(cwd, 'node_modules')).filter((name) => !name.startsWith('.'))).toEqual([
      PLUGIN,
    ]);

    const { objects, now } = simulation('failed-node')();
    writeFileSync(
      path.join(cwd, 'dump.json'),
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects }),
    );
    const report = await succeed(
      command,
      ['report', 'dump.json', '--json', '--now', new Date(now).toISOString()],
      { cwd },
    );
    expect(JSON.parse(report).verdict).toBe('stuck');
    await expect(succeed(command, ['report', '--kubeconfig', 'missing'], { cwd })).rejects.toThrow(
      /No kubeconfig/,
    );

    const origin = await startPreview(command, ['preview'], { cwd });
    const page = await (await fetch(origin)).text();
    const plugin = `/api/plugins/${PLUGIN}`;
    const { loadScripts } = await (await fetch(`${origin}${plugin}/plugin-manifest.json`)).json();
    const assets = Array.from(page.matchAll(/"(\/static\/[^"]+)"/g), ([, asset]) => asset);
    expect(assets).not.toEqual([]);
    for (const asset of [...assets, `${plugin}/${loadScripts[0]}`, '/api/kubernetes/api/v1/nodes']) {
      expect((await fetch(origin + asset)).status, asset).toBe(200);
    }
  },
);
