import { load } from 'js-yaml';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { bin, version } from '../../package.json';
import { type Manifest, PLUGIN, pods, renderChart } from './parts/helm';
import { describeWith, findProgram } from './parts/needs';
import { ROOT } from './parts/paths';
import { run, succeed } from './parts/programs';
import { temporaryFolder } from './parts/temporary-folder';

const COMMAND = bin['update-status'];

/** What a release reads of the project. docker, gh and `helm push` only record their arguments. */
function project({ failing = '' } = {}) {
  const cwd = temporaryFolder();
  const file = (name: string) => path.join(cwd, name);
  for (const name of ['package.json', 'package-lock.json', 'charts', 'scripts/release', COMMAND]) {
    cpSync(path.join(ROOT, name), file(name), { recursive: true });
  }
  symlinkSync(path.join(ROOT, 'node_modules'), file('node_modules'));
  mkdirSync(file('bin'));
  for (const name of ['docker', 'gh', 'helm']) {
    const script = [
      '#!/bin/sh',
      name === 'helm' ? `[ "$1" = push ] || exec '${findProgram('helm')}' "$@"` : '',
      `echo "${name} $*" >>calls`,
      `exit ${name === failing ? 1 : 0}`,
    ];
    writeFileSync(file(`bin/${name}`), script.join('\n'), { mode: 0o755 });
  }
  const env = { PATH: `${file('bin')}:${process.env.PATH}` };
  return {
    cwd,
    file,
    publish: (tag: string) => run('scripts/release/publish.sh', [tag, 'Example/Plugin'], { cwd, env }),
    calls: () => (existsSync(file('calls')) ? readFileSync(file('calls'), 'utf8').trim().split('\n') : []),
  };
}

describeWith(['helm'], 'publishing', () => {
  it('publishes the image, then a chart that names it, then the files with their checksums', async () => {
    const { cwd, file, publish, calls } = project();
    await succeed('npm', ['version', '7.8.9', '--allow-same-version'], { cwd });
    expect(await publish('v7.8.9')).toMatchObject({ code: 0 });

    const chart = `${PLUGIN}-7.8.9.tgz`;
    const files = ['SHA256SUMS', chart, path.basename(COMMAND)];
    const [image, push, release] = calls();
    expect(image).toMatch(
      /^docker buildx .* linux\/amd64,linux\/arm64 .* ghcr.io\/example\/plugin:7.8.9 --push/,
    );
    expect(push).toBe(`helm push dist/release/${chart} oci://ghcr.io/example/charts`);
    expect(release).toMatch(/^gh release create v7.8.9 --repo Example\/Plugin /);
    expect(release).not.toContain('--prerelease');
    for (const name of files) expect(release).toContain(`dist/release/${name}`);

    const checked = await succeed('sha256sum', ['--check', 'SHA256SUMS'], { cwd: file('dist/release') });
    expect(checked.match(/: OK/g)).toHaveLength(2);
    const [server] = pods(await renderChart(file(`dist/release/${chart}`)));
    expect(server.spec.containers[0].image).toBe('ghcr.io/example/plugin:7.8.9');
  });

  it('sets a version everywhere in one tagged commit, and marks a prerelease', async () => {
    const { cwd, file, publish, calls } = project();
    const git = (...args: string[]) => succeed('git', args, { cwd });
    await git('init');
    await git('config', 'user.name', 'test');
    await git('config', 'user.email', 'test@example.com');
    await git('add', '.');
    await git('commit', '--no-gpg-sign', '--message', 'Test');
    await succeed('npm', ['version', '7.0.0-rc.1'], { cwd });

    expect(await git('status', '--porcelain')).toBe('');
    expect(await git('describe')).toBe('v7.0.0-rc.1\n');
    const read = (name: string): Manifest => load(readFileSync(file(name), 'utf8'));
    const set = { version: '7.0.0-rc.1' };
    expect(read('package.json')).toMatchObject({ ...set, consolePlugin: set });
    expect(read('package-lock.json')).toMatchObject({ ...set, packages: { '': set } });
    expect(read(`charts/${PLUGIN}/Chart.yaml`)).toMatchObject({ ...set, appVersion: set.version });

    await publish('v7.0.0-rc.1');
    expect(calls().at(-1)).toContain('--prerelease');
  });

  it('publishes nothing from a tag that is not the version', async () => {
    const { publish, calls } = project();
    const { code, stderr } = await publish('v0.0.1');
    expect([code, calls()]).toEqual([1, []]);
    expect(stderr).toContain(`The tag is v0.0.1, but the version is ${version}.`);
  });

  it('publishes no chart when the image fails', async () => {
    const { publish, calls } = project({ failing: 'docker' });
    expect((await publish(`v${version}`)).code).toBe(1);
    expect(calls()).toEqual([expect.stringMatching(/^docker /)]);
  });
});

describeWith(['actionlint', 'shellcheck'], 'the workflows', () => {
  const filesIn = (folder: string) => readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`);

  it('pass actionlint', async () => {
    expect(await run('actionlint', filesIn('.github/workflows'))).toMatchObject({ code: 0, stdout: '' });
  });

  it('run scripts that pass ShellCheck', async () => {
    const scripts = [...filesIn('.ci'), ...filesIn('scripts/release').filter((name) => name.endsWith('.sh'))];
    expect(await run('shellcheck', ['--severity=warning', ...scripts])).toMatchObject({
      code: 0,
      stdout: '',
    });
  });
});
