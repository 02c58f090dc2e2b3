import yaml from 'js-yaml';

const condition = (type: string, status: string, message = '') => ({
  type,
  status,
  message,
  lastTransitionTime: '2026-03-10T11:00:00Z',
});

export const clusterVersion = (clusterID = 'cluster-a') => ({
  apiVersion: 'config.openshift.io/v1',
  kind: 'ClusterVersion',
  metadata: { name: 'version', resourceVersion: '10', generation: 2 },
  spec: { channel: 'stable-4.20', clusterID },
  status: {
    conditions: [condition('Progressing', 'True', 'Working towards 4.20.2: café\nsecond line')],
    desired: { version: '4.20.2', image: 'release@sha256:2' },
    history: [
      { state: 'Partial', version: '4.20.2', startedTime: '2026-03-10T11:00:00Z', verified: true },
      { state: 'Completed', version: '4.20.1', startedTime: '2026-01-01T00:00:00Z', verified: false },
    ],
  },
});

const operator = (name: string) => ({
  apiVersion: 'config.openshift.io/v1',
  kind: 'ClusterOperator',
  metadata: { name },
  status: {
    conditions: [condition('Available', 'True'), condition('Degraded', 'False')],
    versions: [{ name: 'operator', version: '4.20.2' }],
  },
});

export const node = (name: string, resourceVersion = '5') => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, resourceVersion, labels: { 'node-role.kubernetes.io/worker': '', release: '4.20' } },
  spec: { unschedulable: true },
  status: { conditions: [condition('Ready', 'True')] },
});

const pool = () => ({
  apiVersion: 'machineconfiguration.openshift.io/v1',
  kind: 'MachineConfigPool',
  metadata: { name: 'worker' },
  spec: {
    paused: false,
    maxUnavailable: 2,
    nodeSelector: { matchLabels: { 'node-role.kubernetes.io/worker': '' } },
  },
  status: { machineCount: 2 },
});

export const pod = (namespace: string, name: string, nodeName = 'worker-0') => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace },
  spec: { nodeName },
});

export const daemonPod = (nodeName: string) => {
  const { metadata, ...rest } = pod('openshift-dns', `dns-${nodeName}`, nodeName);
  return { ...rest, metadata: { ...metadata, ownerReferences: [{ kind: 'DaemonSet', name: 'dns' }] } };
};

export const budget = (namespace: string, name: string) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name, namespace },
  spec: { minAvailable: '50%' },
});

const OTHER_OPERATORS = ['kube-apiserver', 'machine-config', 'network'].map(operator);

export const OBJECTS = [
  clusterVersion(),
  operator('dns'),
  operator('etcd'),
  node('worker-0'),
  node('worker-1'),
  pool(),
  ...OTHER_OPERATORS,
];

/** In oc's order of keys. */
export const list = (items: unknown[], kind = 'List', apiVersion = 'v1') => ({
  apiVersion,
  items,
  kind,
  metadata: { resourceVersion: '' },
});

export const toYaml = (value: unknown) => yaml.dump(value, { noArrayIndent: true, noRefs: true });
export const toJson = (value: unknown) => JSON.stringify(value, null, 4) + '\n';
export const withoutKind = ({ apiVersion: _apiVersion, kind: _kind, ...rest }: Record<string, unknown>) =>
  rest;

export const GATHER = 'must-gather.local.1/image-sha256-1';

export const mustGather = (): Record<string, string> => {
  const cluster = `${GATHER}/cluster-scoped-resources`;
  const etcd = `${GATHER}/namespaces/openshift-etcd`;
  return {
    [`${GATHER}/timestamp`]:
      '2026-03-10 11:58:00.5 +0000 UTC m=+0.3\n2026-03-10 13:00:00.25 +0100 CET m=+99.3\n',
    [`${cluster}/config.openshift.io/clusterversions/version.yaml`]: `---\n${toYaml(clusterVersion())}`,
    [`${cluster}/config.openshift.io/clusteroperators/dns.yaml`]: toYaml(operator('dns')),
    [`${cluster}/config.openshift.io/clusteroperators.yaml`]: toYaml(
      list(
        [operator('dns'), operator('etcd'), ...OTHER_OPERATORS],
        'ClusterOperatorList',
        'config.openshift.io/v1',
      ),
    ),
    [`${cluster}/core/nodes/worker-0.yaml`]: toYaml(node('worker-0')),
    [`${cluster}/core/nodes/worker-1.yaml`]: toYaml(node('worker-1')),
    [`${cluster}/machineconfiguration.openshift.io/machineconfigpools/worker.yaml`]: toYaml(pool()),
    [`${etcd}/core/pods.yaml`]: toYaml(list([pod('openshift-etcd', 'etcd-0')], 'PodList')),
    [`${etcd}/pods/etcd-0/etcd-0.yaml`]: toYaml(pod('openshift-etcd', 'etcd-0')),
    [`${etcd}/pods/etcd-0/etcd/etcd/logs/current.log`]: 'a line of a log\n'.repeat(20_000),
    [`${etcd}/policy/poddisruptionbudgets.yaml`]: toYaml(list([], 'PodDisruptionBudgetList', 'policy/v1')),
  };
};

export const insights = (): Record<string, string> => ({
  'config/version.json': toJson(withoutKind(clusterVersion())),
  'config/clusteroperator/dns.json': toJson(operator('dns')),
  'config/clusteroperator/etcd': toJson(operator('etcd')),
  ...Object.fromEntries(
    OTHER_OPERATORS.map((one) => [`config/clusteroperator/${one.metadata.name}.json`, toJson(one)]),
  ),
  'config/node/worker-0.json': toJson(withoutKind(node('worker-0'))),
  'config/node/worker-1.json': toJson(withoutKind(node('worker-1'))),
  'config/machineconfigpools/worker.json': toJson(pool()),
  'config/pod/openshift-etcd/etcd-0.json': toJson(withoutKind(pod('openshift-etcd', 'etcd-0'))),
  'config/pdbs/openshift-etcd/guard.json': toJson(withoutKind(budget('openshift-etcd', 'guard'))),
});
