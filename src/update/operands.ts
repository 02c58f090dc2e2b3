import type { ClusterOperator, ClusterVersion } from '../cluster/objects';
import { minorsBetween } from '../cluster/versions';

export interface Operand {
  name: string;
  version: string;
}

/** These carry the release's version, and the version operator waits for them. */
const AWAITED = new Set(['etcd', 'openshift-apiserver', 'csi-snapshot-controller', 'raw-internal']);

const NOT_AWAITED = new Set(['operator', 'oauth-apiserver', 'feature-gates', 'ocp-tuned', 'openshift-tuned']);

/** The operands that still report an earlier release, though their operator reports the target. */
export function laggingOperands(
  operator: ClusterOperator,
  target: string,
  version: ClusterVersion,
): Operand[] {
  const entries = operator.status?.versions ?? [];
  if (!entries.some((entry) => entry.name === 'operator' && entry.version === target)) return [];
  return entries.filter(({ name, version: reported }) => {
    const release = reported.replace(/_openshift$/, '');
    if (release === target || release === '' || NOT_AWAITED.has(name)) return false;
    if (name === 'oauth-openshift') return (minorsBetween('4.19', target) ?? 0) <= 0;
    // Any other entry may be a version of something else, unless this cluster once ran that release.
    return AWAITED.has(name) || (version.status?.history ?? []).some((entry) => entry.version === release);
  });
}
