import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { ApiServer } from './parts/api-server';
import { createConsole, enabledPlugins, setPlugins } from './parts/console-config';
import { helmEnvironment, helmWithHook, PLUGIN, pods, render, set } from './parts/helm';
import { API_SERVER, describeWith } from './parts/needs';
import { CHART, ROOT } from './parts/paths';
import { run, succeed } from './parts/programs';

// Legal for Helm, but not a Service's name, and not a string in YAML unless quoted.
const RELEASE = '1.0';
const NAMESPACE = '2025';
const KINDS =
  'deployments,services,configmaps,secrets,serviceaccounts,jobs,networkpolicies,poddisruptionbudgets,consoleplugins,clusterroles,clusterrolebindings';

describeWith([...API_SERVER, 'helm', 'oc'], 'a release on a real API server', () => {
  const server = new ApiServer();
  const helm = (...args: string[]) =>
    succeed('helm', [...args, '--namespace', NAMESPACE], helmEnvironment(server));
  const shell = (script: string) => run('bash', ['-ec', script], helmEnvironment(server));
  const objects = async () =>
    (await succeed('oc', ['get', KINDS, '-n', NAMESPACE, '-o', 'name'], helmEnvironment(server))).split('\n');
  let before: string[];
  const added = async () => (await objects()).filter((name) => !before.includes(name));

  beforeAll(async () => {
    await server.start();
    await createConsole(server);
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await server.call('POST', '/api/v1/namespaces', { metadata: { name: NAMESPACE, labels } });
    before = await objects();
  });
  beforeEach(() => setPlugins(server, ['zebra', 'ant']));
  afterAll(() => server.stop());

  it('installs, upgrades and uninstalls without a trace', async () => {
    await helmWithHook(server, NAMESPACE, 'enable', ['install', RELEASE, CHART]);
    expect(await enabledPlugins(server)).toEqual(['zebra', 'ant', PLUGIN]);
    const names = (await added()).map((name) => name.replace(/(?<=-files-).*/, ''));
    expect([...new Set(names)]).toEqual([
      `deployment.apps/${PLUGIN}`,
      `service/${PLUGIN}`,
      `configmap/${PLUGIN}`,
      `configmap/${PLUGIN}-files-`,
      `secret/sh.helm.release.v1.${RELEASE}.v1`,
      `serviceaccount/${PLUGIN}`,
      `networkpolicy.networking.k8s.io/${PLUGIN}`,
      `consoleplugin.console.openshift.io/${PLUGIN}`,
    ]);

    await setPlugins(server, ['zebra', PLUGIN, 'ant']);
    const everything = set(
      'image.repository=registry.example/plugin,image.tag=next',
      'podDisruptionBudget.enabled=true,roles.reader=true,roles.machineConfigReader=true',
      'commonLabels.team=ops,podAnnotations.owner=ops,podSecurityContext.runAsUser=1001',
      'i18n.loadType=Preload,nodeSelector.role=infra,tolerations[0].operator=Exists,priorityClassName=high',
    );
    await helmWithHook(server, NAMESPACE, 'enable', ['upgrade', RELEASE, CHART, ...everything]);
    expect(await enabledPlugins(server)).toEqual(['zebra', PLUGIN, 'ant']);
    const { spec } = await server.call('GET', `/apis/apps/v1/namespaces/${NAMESPACE}/deployments/${PLUGIN}`);
    expect(spec.template.spec).toMatchObject({
      containers: [{ image: 'registry.example/plugin:next' }],
      nodeSelector: { role: 'infra' },
      tolerations: [{ operator: 'Exists' }],
      priorityClassName: 'high',
    });

    await helmWithHook(server, NAMESPACE, 'disable', ['uninstall', RELEASE]);
    expect(await enabledPlugins(server)).toEqual(['zebra', 'ant']);
    expect(await added()).toEqual([]);
  });

  it('has pods that the restricted Pod Security level admits', async () => {
    const templates = pods(await render());
    expect(templates).toHaveLength(3);
    for (const { spec } of templates) {
      await server.call('POST', `/api/v1/namespaces/${NAMESPACE}/pods?dryRun=All`, {
        metadata: { name: 'pod' },
        spec,
      });
    }
  });

  it('prints commands that enable the plugin when the hooks are off', async () => {
    const notes = await helm('install', RELEASE, CHART, ...set('hooks.enabled=false'));
    const [append, create] = notes.match(/(oc get .*\n *)?oc patch .*/g)!;
    expect((await shell(create)).code).toBe(1);
    // An upgrade prints the same notes.
    await shell(`${append}\n${append}`);
    expect(await enabledPlugins(server)).toEqual(['zebra', 'ant', PLUGIN]);

    await setPlugins(server, null);
    expect((await shell(append)).code).toBe(1);
    await shell(create);
    expect(await enabledPlugins(server)).toEqual([PLUGIN]);
    await helm('uninstall', RELEASE);
    expect(await added()).toEqual([]);
  });

  it("uninstalls as documented when the hook's pod never starts", async () => {
    await helmWithHook(server, NAMESPACE, 'enable', ['install', PLUGIN, CHART]);
    await expect(helm('uninstall', PLUGIN, '--timeout', '2s')).rejects.toThrow();

    const [, steps] = /### If the hook cannot run.*?```sh\n(.*?)```/s.exec(
      readFileSync(`${ROOT}/docs/install.md`, 'utf8'),
    )!;
    expect(await shell(steps.replaceAll(`-n ${PLUGIN}`, `-n ${NAMESPACE}`))).toMatchObject({ code: 0 });
    expect(await enabledPlugins(server)).toEqual(['zebra', 'ant']);
    expect(await added()).toEqual([]);
  });
});
