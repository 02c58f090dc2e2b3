import { afterAll, beforeAll, expect, it } from 'vitest';
import { API_KINDS, API_RESOURCES, DEFINITIONS } from '../../src/cluster/kinds';
import { connect } from '../../standalone/live/connect';
import { ApiServer } from './parts/api-server';
import { type Manifest, PLUGIN, render } from './parts/helm';
import { API_SERVER, describeWith } from './parts/needs';
import { Player } from './parts/player';
import { eventually } from './parts/programs';
import { reportOfCluster } from './parts/reports';
import { SAMPLE_QUERIES } from './parts/sample-queries';
import { simulation } from './parts/simulated';

const RBAC = '/apis/rbac.authorization.k8s.io/v1';
const READ = ['get', 'list', 'watch'];
const READER = `${PLUGIN}-reader`;
const MACHINE_CONFIG_READER = `${PLUGIN}-machine-config-reader`;

/** OpenShift's cluster-reader is Kubernetes' view role and, of what matters here, these. */
const CLUSTER_READER_RULES = Object.entries({
  '': ['nodes', 'persistentvolumes'],
  'admissionregistration.k8s.io': ['mutatingwebhookconfigurations', 'validatingwebhookconfigurations'],
  'apiregistration.k8s.io': ['apiservices'],
  'apiextensions.k8s.io': ['customresourcedefinitions'],
  'machine.openshift.io': ['machinehealthchecks', 'machines'],
  'packages.operators.coreos.com': ['packagemanifests'],
  'security.openshift.io': ['securitycontextconstraints'],
  'operators.coreos.com': ['subscriptions', 'clusterserviceversions'],
  'certificates.k8s.io': ['certificatesigningrequests'],
  'config.openshift.io': ['clusterversions', 'clusteroperators', 'infrastructures', 'proxies'],
  'machineconfiguration.openshift.io': [
    'machineconfigpools',
    'machineconfignodes',
    'machineosconfigs',
    'machineosbuilds',
  ],
}).map(([group, resources]) => ({ apiGroups: [group], resources, verbs: READ }));

describeWith([...API_SERVER, 'helm'], 'read-only users', () => {
  const server = new ApiServer();
  const cluster = simulation('drain-blocked')();
  let roles: Manifest[];

  async function userWith(name: string, ...roleNames: string[]) {
    await server.call('POST', '/api/v1/namespaces/default/serviceaccounts', { metadata: { name } });
    for (const role of roleNames) {
      await server.call('POST', `${RBAC}/clusterrolebindings`, {
        metadata: { name: `${name}-${role}` },
        roleRef: { kind: 'ClusterRole', name: role },
        subjects: [{ kind: 'ServiceAccount', namespace: 'default', name }],
      });
    }
    return server.kubeconfigOfAccount('default', name);
  }

  /** Retries, since a new binding takes a moment to count. */
  const expectForbidden = (kubeconfig: string, kinds: string[]) =>
    eventually(async () => {
      const reader = await connect({ kubeconfig });
      const sources = await Promise.all(SAMPLE_QUERIES.map((query) => reader.list(query)));
      expect(sources.map(({ state }) => state)).not.toContain('failed');
      const forbidden = SAMPLE_QUERIES.filter((_, index) => sources[index].state === 'forbidden');
      expect(forbidden.map(({ kind }) => kind).sort()).toEqual(kinds);
    });

  beforeAll(async () => {
    await server.start();
    await new Player(server).show(cluster.objects);
    roles = (await render('hooks.enabled=false,roles.reader=true,roles.machineConfigReader=true')).filter(
      ({ kind }) => kind === 'ClusterRole',
    );
    for (const role of roles) await server.call('POST', `${RBAC}/clusterroles`, role);
  });
  afterAll(() => server.stop());

  it('are offered exactly the kinds that the tab reads, and only the ConfigMaps that it names', () => {
    const all = roles.flatMap((role) => role.rules);
    const rules = all.filter(({ verbs }) => verbs.join() !== 'get');
    expect(all.filter((rule) => !rules.includes(rule))).toMatchObject([
      { resources: ['pods/log'] },
      { resources: ['routes'], resourceNames: ['thanos-querier'] },
      { resources: ['configmaps'], resourceNames: ['default-ingress-cert'] },
    ]);
    const granted = rules.flatMap(({ apiGroups, resources }) =>
      resources.map((plural: string) => `${apiGroups}/${plural}`),
    );
    expect(granted.sort()).toEqual(
      Object.values(API_RESOURCES)
        .map(({ group, plural }) => `${group}/${plural}`)
        .sort(),
    );
    for (const { verbs } of rules) expect(verbs).toEqual(READ);

    const configMaps = SAMPLE_QUERIES.filter(({ kind }) => kind === 'ConfigMap').map(({ name }) => name);
    const { resourceNames } = rules.find(({ resources }) => resources.includes('configmaps'));
    expect(resourceNames.sort()).toEqual(configMaps.sort());
  });

  it("get the admin's report with both of the chart's roles", async () => {
    const kubeconfig = await userWith('both', READER, MACHINE_CONFIG_READER);
    await expectForbidden(kubeconfig, []);
    expect(await reportOfCluster(kubeconfig, cluster.now)).toEqual(
      await reportOfCluster(server.adminKubeconfig, cluster.now),
    );
  });

  async function expectTheCauseWithoutMachineConfigs(kubeconfig: string) {
    const { verdict, findings } = await reportOfCluster(server.adminKubeconfig, cluster.now);
    expect(verdict).toBe('stuck');
    const report = await reportOfCluster(kubeconfig, cluster.now);
    expect(report).toMatchObject({ verdict, sources: { MachineConfig: 'forbidden' } });
    expect(report.findings[0]).toEqual(findings[0]);
  }

  it('find the cause with the reader role alone', async () => {
    const kubeconfig = await userWith('reader', READER);
    await expectForbidden(kubeconfig, ['MachineConfig']);
    await expectTheCauseWithoutMachineConfigs(kubeconfig);
  });

  it('find the cause with cluster-reader', async () => {
    await server.call('POST', `${RBAC}/clusterroles`, {
      metadata: { name: 'cluster-reader' },
      rules: CLUSTER_READER_RULES,
    });
    const kubeconfig = await userWith('auditor', 'cluster-reader', 'system:aggregate-to-view');
    await expectForbidden(
      kubeconfig,
      API_KINDS.filter((kind) => DEFINITIONS[kind].clusterReader),
    );
    await expectTheCauseWithoutMachineConfigs(kubeconfig);
  });

  it('are told what is missing without any role', async () => {
    await expect(connect({ kubeconfig: await userWith('nobody') })).rejects.toThrow(
      /may not read ClusterVersion/,
    );
  });
});
