import type { Topology } from '../spec';

export interface PayloadOperator {
  level: number;
  name: string;
  namespace: string;
  deployment: string;
  /** How long it usually takes on a small cluster. */
  minutes: number;
}

// Kept apart from the plugin's own table, so that a mistake in one shows up against the other.
// prettier-ignore
const ROWS: [level: number, name: string, namespace: string, deployment: string, minutes: number][] = [
  [10, 'config-operator', 'config-operator', 'openshift-config-operator', 1],
  [20, 'etcd', 'etcd-operator', 'etcd-operator', 6],
  [20, 'kube-apiserver', 'kube-apiserver-operator', 'kube-apiserver-operator', 12],
  [25, 'kube-controller-manager', 'kube-controller-manager-operator', 'kube-controller-manager-operator', 5.5],
  [25, 'kube-scheduler', 'kube-scheduler-operator', 'openshift-kube-scheduler-operator', 5],
  [26, 'cloud-controller-manager', 'cloud-controller-manager-operator', 'cluster-cloud-controller-manager-operator', 1],
  [30, 'control-plane-machine-set', 'machine-api', 'control-plane-machine-set-operator', 1],
  [30, 'machine-api', 'machine-api', 'machine-api-operator', 4],
  [31, 'baremetal', 'machine-api', 'cluster-baremetal-operator', 0.8],
  [50, 'authentication', 'authentication-operator', 'authentication-operator', 5],
  [50, 'cloud-credential', 'cloud-credential-operator', 'cloud-credential-operator', 1.5],
  [50, 'cluster-autoscaler', 'machine-api', 'cluster-autoscaler-operator', 1],
  [50, 'console', 'console-operator', 'console-operator', 3],
  [50, 'csi-snapshot-controller', 'cluster-storage-operator', 'csi-snapshot-controller-operator', 1.5],
  [50, 'image-registry', 'image-registry', 'cluster-image-registry-operator', 4],
  [50, 'ingress', 'ingress-operator', 'ingress-operator', 4],
  [50, 'insights', 'insights', 'insights-operator', 1],
  [50, 'kube-storage-version-migrator', 'kube-storage-version-migrator-operator', 'kube-storage-version-migrator-operator', 1],
  [50, 'machine-approver', 'cluster-machine-approver', 'machine-approver', 1],
  [50, 'marketplace', 'marketplace', 'marketplace-operator', 1],
  [50, 'monitoring', 'monitoring', 'cluster-monitoring-operator', 6],
  [50, 'node-tuning', 'cluster-node-tuning-operator', 'cluster-node-tuning-operator', 2.5],
  [50, 'openshift-apiserver', 'apiserver-operator', 'openshift-apiserver-operator', 5],
  [50, 'openshift-controller-manager', 'controller-manager-operator', 'openshift-controller-manager-operator', 3],
  [50, 'openshift-samples', 'cluster-samples-operator', 'cluster-samples-operator', 1.5],
  [50, 'operator-lifecycle-manager', 'operator-lifecycle-manager', 'olm-operator', 1],
  [50, 'operator-lifecycle-manager-catalog', 'operator-lifecycle-manager', 'catalog-operator', 1],
  [50, 'operator-lifecycle-manager-packageserver', 'operator-lifecycle-manager', 'package-server-manager', 1.5],
  [50, 'service-ca', 'service-ca-operator', 'service-ca-operator', 1],
  [50, 'storage', 'cluster-storage-operator', 'cluster-storage-operator', 3],
  [51, 'olm', 'cluster-olm-operator', 'cluster-olm-operator', 1],
  [70, 'dns', 'dns-operator', 'dns-operator', 4],
  [70, 'network', 'network-operator', 'network-operator', 6],
  [80, 'machine-config', 'machine-config-operator', 'machine-config-operator', 1],
];

const NOT_ON_HOSTED = new Set([
  'config-operator',
  'etcd',
  'cloud-controller-manager',
  'control-plane-machine-set',
  'machine-api',
  'baremetal',
  'authentication',
  'cloud-credential',
  'cluster-autoscaler',
  'machine-approver',
  'marketplace',
  'olm',
  'machine-config',
]);

/** The operators of a release, in run-level order. */
export const payloadOf = (topology: Topology): PayloadOperator[] =>
  ROWS.filter(([, name]) => topology !== 'hosted' || !NOT_ON_HOSTED.has(name)).map(
    ([level, name, namespace, deployment, minutes]) => ({
      level,
      name,
      namespace: `openshift-${namespace}`,
      deployment,
      minutes,
    }),
  );
