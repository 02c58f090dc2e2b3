// A saved list does not say how many cluster Operators there should be. That follows from the release and its
// capabilities.
import type { ClusterVersion } from '../../src/cluster/objects';
import { MACHINE_CONFIG, RELEASE_OPERATORS } from '../../src/cluster/run-levels';
import { compareVersions } from '../../src/cluster/versions';
import { awaited } from '../../src/update/operators';
import { acceptedRelease } from '../../src/update/release';

const BY_CAPABILITY: Partial<Record<string, string[]>> = {
  baremetal: ['baremetal'],
  CloudControllerManager: ['cloud-controller-manager'],
  CloudCredential: ['cloud-credential'],
  Console: ['console'],
  CSISnapshot: ['csi-snapshot-controller'],
  ImageRegistry: ['image-registry'],
  Ingress: ['ingress'],
  Insights: ['insights'],
  MachineAPI: ['machine-api', 'cluster-autoscaler', 'control-plane-machine-set'],
  marketplace: ['marketplace'],
  NodeTuning: ['node-tuning'],
  'openshift-samples': ['openshift-samples'],
  OperatorLifecycleManager: [
    'operator-lifecycle-manager',
    'operator-lifecycle-manager-catalog',
    'operator-lifecycle-manager-packageserver',
  ],
  OperatorLifecycleManagerV1: ['olm'],
  Storage: ['storage'],
};

const FIRST_IN: Partial<Record<string, string>> = {
  baremetal: '4.7.0',
  'cloud-controller-manager': '4.9.0',
  'control-plane-machine-set': '4.12.0',
  olm: '4.18.0',
};

const BEHIND_FEATURE_GATE = ['cluster-api'];

const NOT_ON_HOSTED = [
  'authentication',
  'baremetal',
  'cloud-controller-manager',
  'cloud-credential',
  'cluster-autoscaler',
  'config-operator',
  'control-plane-machine-set',
  'etcd',
  'machine-api',
  'machine-approver',
  MACHINE_CONFIG,
  'marketplace',
  'olm',
];

/** They span the run levels, so a list without one of them cannot show how far an update is. */
const LANDMARKS = ['etcd', 'kube-apiserver', 'network', MACHINE_CONFIG];

/**
 * The Operators that a complete list must have. During an update these are the landmarks and those that
 * ClusterVersion says it waits for; at other times, all of the release's.
 */
export function expectedOperators(version: ClusterVersion, isHosted: boolean): string[] {
  const release = acceptedRelease(version);
  const { enabledCapabilities = [], knownCapabilities = [] } = version.status?.capabilities ?? {};
  const missing = [
    ...knownCapabilities.flatMap((name) =>
      enabledCapabilities.includes(name) ? [] : (BY_CAPABILITY[name] ?? []),
    ),
    ...BEHIND_FEATURE_GATE,
    ...(isHosted ? NOT_ON_HOSTED : []),
  ];
  const all = [...RELEASE_OPERATORS.keys()].filter(
    (name) => !missing.includes(name) && (compareVersions(release.version, FIRST_IN[name]) ?? 0) >= 0,
  );
  if (!release.applying) return all;
  // An installation creates them as it goes.
  if (release.change === 'install') return [];
  const { named } = awaited(version, release);
  return all.filter((name) => LANDMARKS.includes(name) || named.has(name));
}
