import { load } from 'js-yaml';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { bin, version } from '../../package.json';
import { PLUGIN_ARCHIVE } from '../../standalone/cli/chart';
import { type Manifest, PLUGIN, renderChart } from './parts/helm';
import { describeWith, findProgram } from './parts/needs';
import { ROOT } from './parts/paths';
import { run, succeed } from './parts/programs';
import { temporaryFolder } from './parts/temporary-folder';

const COMMAND = bin['update-status'];

/** What a release reads of the project. gh and `helm push` only record their arguments. */
function project({ failing = '' } = {}) {
  const cwd = temporaryFolder();
  const file = (name: string) => path.join(cwd, name);
  for (const name of ['package.json', 'package-lock.json', 'charts', 'scripts/release', COMMAND]) {
    cpSync(path.join(ROOT, name), file(name), { recursive: true });
  }
  symlinkSync(path.join(ROOT, 'node_modules'), file('node_modules'));
  mkdirSync(file('bin'));
  for (const name of ['gh', 'helm']) {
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
    pack: (tag: string) => run('scripts/release/package.sh', [tag], { cwd, env }),
    publish: (tag: string) => run('scripts/release/publish.sh', [tag, 'Example/Plugin'], { cwd, env }),
    calls: () => (existsSync(file('calls')) ? readFileSync(file('calls'), 'utf8').trim().split('\n') : []),
  };
}

describeWith(['helm'], 'publishing', () => {
  it('publishes the chart with the plugin in it, then the files with an SBOM and their checksums', async () => {
    const { cwd, file, pack, publish, calls } = project();
    await succeed('npm', ['version', '7.8.9', '--allow-same-version'], { cwd });
    expect(await pack('v7.8.9')).toMatchObject({ code: 0 });
    expect(await publish('v7.8.9')).toMatchObject({ code: 0 });

    const chart = `${PLUGIN}-7.8.9.tgz`;
    const files = ['SHA256SUMS', chart, 'sbom.cdx.json', path.basename(COMMAND)];
    const [push, release] = calls();
    expect(push).toBe(`helm push dist/release/${chart} oci://ghcr.io/example/charts`);
    expect(release).toMatch(/^gh release create v7.8.9 --repo Example\/Plugin /);
    expect(release).not.toContain('--prerelease');
    for (const name of files) expect(release).toContain(`dist/release/${name}`);

    const checked = await succeed('sha256sum', ['--check', 'SHA256SUMS'], { cwd: file('dist/release') });
    expect(checked.match(/: OK/g)).toHaveLength(3);
    expect(await renderChart(file(`dist/release/${chart}`))).toEqual(
      await renderChart(file(`charts/${PLUGIN}`)),
    );
    const { metadata, components } = JSON.parse(readFileSync(file('dist/release/sbom.cdx.json'), 'utf8'));
    expect(metadata.component.purl).toBe(`pkg:npm/${PLUGIN}@7.8.9`);
    expect(components).toContainEqual(expect.objectContaining({ name: '@patternfly/react-core' }));
  });

  it('sets a version everywhere in one tagged commit, and marks a prerelease', async () => {
    const { cwd, file, pack, publish, calls } = project();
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

    await pack('v7.0.0-rc.1');
    await publish('v7.0.0-rc.1');
    expect(calls().at(-1)).toContain('--prerelease');
  });

  it('publishes nothing from a tag that is not the version', async () => {
    const { pack, publish, calls } = project();
    expect(await pack('v0.0.1')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(`The tag is v0.0.1, but the version is ${version}.`),
    });
    expect(await publish('v0.0.1')).toMatchObject({ code: 1, stderr: expect.stringContaining('package.sh') });
    expect(calls()).toEqual([]);
  });

  it("packages no chart without the plugin's files", async () => {
    const { file, pack } = project();
    rmSync(file(`charts/${PLUGIN}/${PLUGIN_ARCHIVE}`));
    expect(await pack(`v${version}`)).toMatchObject({ code: 1, stderr: expect.stringContaining('npm ci') });
    expect(existsSync(file('dist/release'))).toBe(false);
  });

  it('makes no release when the chart cannot be pushed', async () => {
    const { pack, publish, calls } = project({ failing: 'helm' });
    await pack(`v${version}`);
    expect((await publish(`v${version}`)).code).toBe(1);
    expect(calls()).toEqual([expect.stringMatching(/^helm push /)]);
  });
});

describeWith(['actionlint', 'shellcheck'], 'the workflows', () => {
  const filesIn = (folder: string) => readdirSync(path.join(ROOT, folder)).map((name) => `${folder}/${name}`);

  it('pass actionlint', async () => {
    expect(await run('actionlint', filesIn('.github/workflows'))).toMatchObject({ code: 0, stdout: '' });
  });

  it('run scripts that pass ShellCheck', async () => {
    const others = ['scripts/release', `charts/${PLUGIN}/files`].flatMap(filesIn);
    const scripts = [...filesIn('.ci'), ...others.filter((name) => name.endsWith('.sh'))];
    expect(await run('shellcheck', ['--severity=warning', ...scripts])).toMatchObject({
      code: 0,
      stdout: '',
    });
  });
});
