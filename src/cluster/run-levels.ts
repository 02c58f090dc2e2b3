import type { ClusterOperator } from './objects';
import type { Resource } from './resource';

export const MACHINE_CONFIG = 'machine-config';

/** Where the release puts a manifest that names no level. */
export const DEFAULT_LEVEL = 50;
export const MACHINE_CONFIG_LEVEL = 80;

export type DeploymentRef = Required<Resource> & { kind: 'Deployment' };

// The cluster does not publish run levels, so they ship here. Namespaces omit `openshift-`,
// and a Deployment is named only where its name differs from that.
const TABLE: [level: number, name: string, namespace: string, deployment?: string][] = [
  [10, 'config-operator', 'config-operator', 'openshift-config-operator'],
  [20, 'etcd', 'etcd-operator'],
  [20, 'kube-apiserver', 'kube-apiserver-operator'],
  [25, 'kube-controller-manager', 'kube-controller-manager-operator'],
  [25, 'kube-scheduler', 'kube-scheduler-operator', 'openshift-kube-scheduler-operator'],
  [
    26,
    'cloud-controller-manager',
    'cloud-controller-manager-operator',
    'cluster-cloud-controller-manager-operator',
  ],
  [30, 'control-plane-machine-set', 'machine-api', 'control-plane-machine-set-operator'],
  [30, 'machine-api', 'machine-api', 'machine-api-operator'],
  [30, 'cluster-api', 'cluster-api', 'cluster-capi-operator'],
  [31, 'baremetal', 'machine-api', 'cluster-baremetal-operator'],
  [50, 'authentication', 'authentication-operator'],
  [50, 'cloud-credential', 'cloud-credential-operator'],
  [50, 'cluster-autoscaler', 'machine-api', 'cluster-autoscaler-operator'],
  [50, 'console', 'console-operator'],
  [50, 'csi-snapshot-controller', 'cluster-storage-operator', 'csi-snapshot-controller-operator'],
  [50, 'image-registry', 'image-registry', 'cluster-image-registry-operator'],
  [50, 'ingress', 'ingress-operator'],
  [50, 'insights', 'insights', 'insights-operator'],
  [50, 'kube-storage-version-migrator', 'kube-storage-version-migrator-operator'],
  [50, 'machine-approver', 'cluster-machine-approver', 'machine-approver'],
  [50, 'marketplace', 'marketplace', 'marketplace-operator'],
  [50, 'monitoring', 'monitoring', 'cluster-monitoring-operator'],
  [50, 'node-tuning', 'cluster-node-tuning-operator'],
  [50, 'openshift-apiserver', 'apiserver-operator', 'openshift-apiserver-operator'],
  [
    50,
    'openshift-controller-manager',
    'controller-manager-operator',
    'openshift-controller-manager-operator',
  ],
  [50, 'openshift-samples', 'cluster-samples-operator'],
  [50, 'operator-lifecycle-manager', 'operator-lifecycle-manager', 'olm-operator'],
  [50, 'operator-lifecycle-manager-catalog', 'operator-lifecycle-manager', 'catalog-operator'],
  [50, 'operator-lifecycle-manager-packageserver', 'operator-lifecycle-manager', 'package-server-manager'],
  [50, 'service-ca', 'service-ca-operator'],
  [50, 'storage', 'cluster-storage-operator'],
  [51, 'olm', 'cluster-olm-operator'],
  [70, 'dns', 'dns-operator'],
  [70, 'network', 'network-operator'],
  [MACHINE_CONFIG_LEVEL, MACHINE_CONFIG, 'machine-config-operator'],
];

export const RELEASE_OPERATORS: ReadonlyMap<string, { level: number; deployment: DeploymentRef }> = new Map(
  TABLE.map(([level, operator, namespace, name = namespace]) => [
    operator,
    { level, deployment: { kind: 'Deployment', namespace: `openshift-${namespace}`, name } },
  ]),
);

// For an operator that lists no namespace among its related objects.
const USUAL_OPERANDS = new Map([
  ['etcd', ['etcd']],
  ['kube-apiserver', ['kube-apiserver']],
  ['kube-controller-manager', ['kube-controller-manager']],
  ['kube-scheduler', ['kube-scheduler']],
  ['authentication', ['authentication', 'oauth-apiserver']],
  ['console', ['console']],
  ['ingress', ['ingress']],
  ['openshift-apiserver', ['apiserver']],
  ['openshift-controller-manager', ['controller-manager']],
  ['storage', ['cluster-csi-drivers']],
  ['dns', ['dns']],
  ['network', ['ovn-kubernetes', 'multus']],
]);

// Most operators list these among their related objects, and none runs its pods there.
const SHARED_NAMESPACE =
  /^(default|kube-system|openshift|openshift-config(-managed)?|openshift-[a-z-]+-infra)$/;

function relatedNamespaces(operator: ClusterOperator): string[] {
  const related = operator.status?.relatedObjects ?? [];
  return related.filter(({ resource }) => resource === 'namespaces').map(({ name }) => name);
}

export function deploymentOf(operator: ClusterOperator): DeploymentRef | undefined {
  // cluster-api moved in 4.22.
  const namespace = 'openshift-cluster-api-operator';
  return operator.metadata.name === 'cluster-api' && relatedNamespaces(operator).includes(namespace)
    ? { kind: 'Deployment', namespace, name: 'capi-operator' }
    : RELEASE_OPERATORS.get(operator.metadata.name)?.deployment;
}

/** The operator's own namespace first, then those of its operands. */
export function namespacesOf(operator: ClusterOperator): string[] {
  const own = deploymentOf(operator)?.namespace;
  const listed = relatedNamespaces(operator).filter((name) => name !== own && !SHARED_NAMESPACE.test(name));
  const usual = (USUAL_OPERANDS.get(operator.metadata.name) ?? []).map((name) => `openshift-${name}`);
  return [...new Set([own ?? '', ...(listed.length > 0 ? listed : usual)])].filter(Boolean);
}

/** An update does not wait for add-on operators. Old clusters lack the annotations, so names and owners count too. */
export const isInRelease = ({ metadata }: ClusterOperator): boolean =>
  RELEASE_OPERATORS.has(metadata.name) ||
  Object.keys(metadata.annotations ?? {}).some((key) =>
    /^(in|ex)clude\.release\.openshift\.io\//.test(key),
  ) ||
  (metadata.ownerReferences ?? []).some(({ kind }) => kind === 'ClusterVersion');
