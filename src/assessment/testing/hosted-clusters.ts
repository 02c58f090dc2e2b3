import type { Kind } from '../../cluster/kinds';
import type { TestCluster } from './test-cluster';

const POOL_KINDS: Kind[] = [
  'MachineConfigPool',
  'MachineConfig',
  'MachineConfigNode',
  'MachineOSConfig',
  'MachineOSBuild',
];

/** The same cluster with its control plane elsewhere, and its workers in NodePool `apps`. */
export function hosted(cluster: TestCluster) {
  const kept = cluster.objects.filter(
    ({ metadata: { name } }) => !name.startsWith('master-') && name !== 'machine-config',
  );
  cluster.objects.splice(0, Infinity, ...kept);
  for (const { kind, metadata } of kept)
    if (kind === 'Node') metadata.labels = { ...metadata.labels, 'hypershift.openshift.io/nodePool': 'apps' };
  for (const kind of POOL_KINDS) cluster.without(kind, 'absent');
  return cluster.edit(
    'Infrastructure',
    'cluster',
    (found) => (found.status = { controlPlaneTopology: 'External' }),
  );
}
