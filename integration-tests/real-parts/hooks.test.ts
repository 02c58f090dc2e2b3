import { chmodSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { ApiServer } from './parts/api-server';
import {
  createConsole,
  deleteConsole,
  enabledPlugins,
  readConsole,
  setPlugins,
} from './parts/console-config';
import { helmEnvironment, type Manifest, PLUGIN, render, runJobCommand } from './parts/helm';
import { API_SERVER, describeWith, findProgram } from './parts/needs';
import { run, succeed } from './parts/programs';

describeWith([...API_SERVER, 'helm', 'oc'], 'the hooks, as their service account', () => {
  const server = new ApiServer();
  let manifests: Manifest[];
  const hook = (action: string, env = {}) =>
    runJobCommand(
      server,
      manifests.find(({ kind, metadata }) => kind === 'Job' && metadata.name === `${PLUGIN}-${action}`),
      env,
    );

  beforeAll(async () => {
    await server.start();
    await createConsole(server);
    manifests = await render();
    const items = manifests.filter(({ metadata }) => metadata.annotations?.['helm.sh/hook-weight']);
    const access = server.file('access.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
    await succeed('oc', ['create', '-f', access], helmEnvironment(server));
  });
  afterAll(() => server.stop());

  it.each([
    ['enable', null, [PLUGIN]],
    ['enable', [], [PLUGIN]],
    ['enable', ['z', `${PLUGIN}-2`, 'a'], ['z', `${PLUGIN}-2`, 'a', PLUGIN]],
    ['disable', null, undefined],
    ['disable', [PLUGIN], []],
    ['disable', [PLUGIN, 'z', `${PLUGIN}-2`, PLUGIN, 'a'], ['z', `${PLUGIN}-2`, 'a']],
  ])('%s turns %j into %j, and a second run changes nothing', async (action, before, after) => {
    await setPlugins(server, before);
    expect(await hook(action)).toMatchObject({ code: 0 });
    const once = await readConsole(server);
    expect(once.spec.plugins).toEqual(after);
    expect(await hook(action)).toMatchObject({ code: 0 });
    expect(await readConsole(server)).toEqual(once);
  });

  it.each([
    ['enable', null, ['rival'], ['rival', PLUGIN]],
    ['enable', ['a'], ['a', PLUGIN, 'rival'], ['a', PLUGIN, 'rival']],
    ['disable', [PLUGIN, 'a'], ['rival', PLUGIN, 'a'], ['rival', 'a']],
  ])(
    '%s keeps a change from %j to %j made between its read and its write',
    async (action, before, rival, after) => {
      await setPlugins(server, before);
      const oc = findProgram('oc');
      const pending = server.file('rival.json', JSON.stringify({ spec: { plugins: rival } }));
      const wrapper = server.file(
        'oc',
        `#!/bin/sh
      if [ "$1" = patch ] && [ -f '${pending}' ]; then
        '${oc}' --kubeconfig '${server.adminKubeconfig}' patch "$2" --type merge --patch-file '${pending}'
        rm '${pending}'
      fi
      exec '${oc}' "$@"`,
      );
      onTestFinished(() => rmSync(wrapper));
      chmodSync(wrapper, 0o755);

      expect(await hook(action, { PATH: server.folder + path.delimiter + process.env.PATH })).toMatchObject({
        code: 0,
      });
      expect(await enabledPlugins(server)).toEqual(after);
    },
  );

  it('may touch no other console and nothing else', async () => {
    const env = {
      KUBECONFIG: await server.kubeconfigOfAccount('default', `${PLUGIN}-enable`),
      HOME: server.folder,
    };
    const may = async (...what: string[]) =>
      (await run('oc', ['auth', 'can-i', ...what], { env })).stdout.trim();
    expect(await may('patch', 'consoles.operator.openshift.io/cluster')).toBe('yes');
    expect(await may('patch', 'consoles.operator.openshift.io/other')).toBe('no');
    expect(await may('delete', 'consoles.operator.openshift.io/cluster')).toBe('no');
    expect(await may('get', 'secrets')).toBe('no');
  });

  it('refuses to enable without a console, but lets an uninstall go on', async () => {
    await deleteConsole(server);
    onTestFinished(() => createConsole(server));
    expect(await hook('enable')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Is the console installed?'),
    });
    expect(await hook('disable')).toMatchObject({ code: 0 });
  });
});
