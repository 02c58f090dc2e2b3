import type { OperatorPlan } from '../plan/plan';
import { componentImage, isAtLeast, kubernetesOf, minorOf, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';

type Versions = Record<string, string>;

/** How long an operator's new pod takes to start and write its status. */
const STARTUP = 0.4;

/** The entries that move as soon as the operator's new process starts, long before its operands are done. */
function atStart(name: string, { version }: SimulatedRelease): Versions {
  if (name === 'openshift-apiserver' || (name === 'authentication' && !isAtLeast(version, 20)))
    return { operator: version };
  return /^(etcd|kube-(apiserver|controller-manager|scheduler))$/.test(name)
    ? { 'raw-internal': version }
    : {};
}

function operandsOf(name: string, release: SimulatedRelease): Versions {
  const { version } = release;
  switch (name) {
    case 'etcd':
    case 'openshift-apiserver':
    case 'csi-snapshot-controller':
      return { [name]: version };
    case 'kube-apiserver':
    case 'kube-controller-manager':
    case 'kube-scheduler':
      return { [name]: kubernetesOf(version) };
    case 'authentication':
      return { 'oauth-apiserver': version, 'oauth-openshift': `${version}_openshift` };
    case 'dns':
      return { coredns: componentImage(release, 'coredns') };
    case 'operator-lifecycle-manager':
      return { [name]: `${minorOf(version)}.0-202601050000` };
    case 'machine-config':
      return isAtLeast(version, 18) ? { 'operator-image': componentImage(release, name) } : {};
    default:
      return {};
  }
}

/** A ClusterOperator's `status.versions` at any minute, and when they change. */
export function reportedVersions(
  { origin, settings, pass }: Scene,
  { name, runs }: OperatorPlan,
): { moments: number[]; at(minute: number): object[] } {
  const starts = runs.map(({ deployed, done }) =>
    Math.min(pass(`operator/${name}`, deployed + STARTUP), done),
  );
  return {
    moments: [...starts, ...runs.map(({ done }) => done)],
    at(minute) {
      const finished = runs.findLast(({ done }) => done <= minute)?.release;
      if (!finished && settings.kind === 'install') return [];
      const release = finished ?? origin;
      const started = runs[starts.findLastIndex((start) => start <= minute)]?.release ?? origin;
      const versions = { operator: release.version, ...operandsOf(name, release), ...atStart(name, started) };
      return Object.entries(versions).map(([operand, version]) => ({ name: operand, version }));
    },
  };
}
