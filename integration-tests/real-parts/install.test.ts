import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { archivePlugin } from '../../scripts/build/plugin-archive';
import { filesUnder } from '../../standalone/files-under';
import { ApiServer } from './parts/api-server';
import { createConsole, enabledPlugins } from './parts/console-config';
import { helmEnvironment, helmWithHook, type Manifest, PLUGIN, set } from './parts/helm';
import { API_SERVER, describeWith } from './parts/needs';
import { CLI_IMAGE, createRelease, forChart, NGINX_IMAGE } from './parts/openshift-release';
import { CHART, CLI, PLUGIN_BUILD, ROOT } from './parts/paths';
import { Pod } from './parts/pod';
import { succeed } from './parts/programs';
import { temporaryFolder } from './parts/temporary-folder';

// `helm package` of the last chart that needed an image of its own.
const RELEASED_CHART = path.join(import.meta.dirname, `fixtures/${PLUGIN}-0.1.0.tgz`);
const SECRET_LIMIT = 1024 * 1024;

const contentsOf = (folder: string) =>
  filesUnder(folder).map((name) => [name, readFileSync(path.join(folder, name), 'base64')]);

describeWith([...API_SERVER, 'helm', 'oc', 'nginx'], 'from helm install to the served files', () => {
  const server = new ApiServer();
  const inNamespace = (program: string, ...args: string[]) =>
    succeed(program, [...args, '-n', PLUGIN], helmEnvironment(server));
  const stored = async (kinds: string): Promise<Manifest[]> =>
    JSON.parse(await inNamespace('oc', 'get', kinds, '-o', 'json')).items;
  const podTemplate = async () => (await stored('deployments'))[0].spec.template;
  const deploy = (command: string, chart: string, ...args: string[]) =>
    helmWithHook(server, PLUGIN, 'enable', [command, PLUGIN, chart, ...args]);

  async function expectServed(build: string) {
    const pod = new Pod(await stored('deployments,configmaps'));
    try {
      await pod.start();
      expect(filesUnder(pod.path('plugin-files'))).toEqual(filesUnder(build));
      for (const file of filesUnder(build)) {
        const { status, body } = await pod.get(file);
        expect([status, body.equals(readFileSync(path.join(build, file)))], file).toEqual([200, true]);
      }
    } finally {
      await pod.stop();
    }
  }

  async function uninstall() {
    await helmWithHook(server, PLUGIN, 'disable', ['uninstall', PLUGIN]);
    expect(await enabledPlugins(server)).toEqual([]);
    expect(await stored('deployments,configmaps,secrets,consoleplugins')).toEqual([]);
  }

  beforeAll(async () => {
    await server.start(forChart);
    await createConsole(server);
    await createRelease(server);
  });
  afterAll(() => server.stop());

  // The next three go on with this release.
  it("installs with the install page's first command, and the release's images", async () => {
    const [, command] = /```sh\n(?:npm ci\n)?helm (.*)\n/.exec(
      readFileSync(`${ROOT}/docs/install.md`, 'utf8'),
    )!;
    expect(command).toBe(`install ${PLUGIN} charts/${PLUGIN} -n ${PLUGIN} --create-namespace`);
    const job = await helmWithHook(server, PLUGIN, 'enable', command.split(' '));

    expect(await enabledPlugins(server)).toEqual([PLUGIN]);
    expect(job.spec.template.spec.containers).toMatchObject([{ image: CLI_IMAGE }]);
    const containers = [{ image: NGINX_IMAGE }];
    expect((await podTemplate()).spec).toMatchObject({ initContainers: containers, containers });
    await expectServed(PLUGIN_BUILD);
  });

  it("keeps Helm's release under 85% of its size limit", async () => {
    const [{ data }] = await stored('secrets');
    const size = Buffer.from(data.release, 'base64').length;
    console.info(
      `Helm's release has ${size} bytes, ${Math.round((100 * size) / SECRET_LIMIT)}% of its limit.`,
    );
    expect(size).toBeLessThanOrEqual(0.85 * SECRET_LIMIT);
  });

  it('rolls the pods only for changed files, and serves the old ones after a rollback', async () => {
    const [build, chart] = [temporaryFolder(), temporaryFolder()];
    cpSync(PLUGIN_BUILD, build, { recursive: true });
    cpSync(CHART, chart, { recursive: true });
    const first = await podTemplate();
    const { length: configMaps } = await stored('configmaps');

    await archivePlugin(build, chart);
    await deploy('upgrade', chart);
    expect(await podTemplate()).toEqual(first);

    rmSync(path.join(build, 'locales/ko'), { recursive: true });
    writeFileSync(path.join(build, 'added.js'), 'added');
    writeFileSync(path.join(build, 'plugin-manifest.json'), '{}');
    await archivePlugin(build, chart);
    await deploy('upgrade', chart);
    expect(await podTemplate()).not.toEqual(first);
    expect((await stored('configmaps')).length).toBeLessThanOrEqual(configMaps);
    await expectServed(build);

    await inNamespace('helm', 'rollback', PLUGIN);
    expect(await podTemplate()).toEqual(first);
    await expectServed(PLUGIN_BUILD);
  });

  it('uninstalls', uninstall);

  it('upgrades the released chart, which keeps its image until that value is cleared', async () => {
    const image = async () => (await podTemplate()).spec.containers[0].image;
    await deploy('install', RELEASED_CHART, ...set('image.repository=quay.example/own', 'replicas=3'));
    await deploy('upgrade', CHART, '--reuse-values');
    expect(await image()).toBe('quay.example/own:0.1.0');
    await expectServed(PLUGIN_BUILD);

    await deploy('upgrade', CHART, '--reset-then-reuse-values', ...set('image.repository='));
    expect(await image()).toBe(NGINX_IMAGE);
    expect(await stored('deployments')).toMatchObject([{ spec: { replicas: 3 } }]);

    await inNamespace('helm', 'rollback', PLUGIN, '1');
    expect((await podTemplate()).spec.initContainers).toBeUndefined();
    await uninstall();
  });

  it('installs the same chart as `update-status chart` writes it', async () => {
    const cwd = temporaryFolder();
    cpSync(CLI, path.join(cwd, 'update-status'));
    await succeed('./update-status', ['chart', 'gitops/plugin'], { cwd });
    const chart = path.join(cwd, 'gitops/plugin');
    expect(contentsOf(chart)).toEqual(contentsOf(CHART));

    await deploy('install', chart);
    await expectServed(PLUGIN_BUILD);
    await uninstall();
  });

  it('works through helm template and a client-side oc apply', async () => {
    const text = await inNamespace('helm', 'template', PLUGIN, CHART, ...set('hooks.enabled=false'));
    const file = server.file('plugin.yaml', text);
    await inNamespace('oc', 'apply', '-f', file);
    expect(await inNamespace('oc', 'apply', '-f', file)).toMatch(/configmap\S+-files-\S+ unchanged/);
    await expectServed(PLUGIN_BUILD);
  });
});
