import { adminGateOf } from '../scene/admin-gate';
import type { Scene } from '../scene/scene';
import { edgesOf, spanAt } from '../spans';
import type { Topology } from '../spec';
import type { Track } from '../track';

const CONTROL_PLANE_TOPOLOGY: Record<Topology, string> = {
  ha: 'HighlyAvailable',
  compact: 'HighlyAvailable',
  'single-node': 'SingleReplica',
  arbiter: 'HighlyAvailableArbiter',
  hosted: 'External',
};

/** Infrastructure, the ConfigMaps of the admin gates, and the one quota that the platform has. */
export function configurationTracks({ settings: { topology }, clock, origin, version }: Scene): Track[] {
  const gate = adminGateOf(origin.version);
  const steady = { created: clock.born, moments: (): number[] => [] };
  const configMap = { ...steady, apiVersion: 'v1', kind: 'ConfigMap' } as const;
  return [
    {
      ...steady,
      apiVersion: 'config.openshift.io/v1',
      kind: 'Infrastructure',
      name: 'cluster',
      bodyAt: () => ({
        spec: { platformSpec: { type: 'None' } },
        status: {
          controlPlaneTopology: CONTROL_PLANE_TOPOLOGY[topology],
          infrastructureTopology: topology === 'single-node' ? 'SingleReplica' : 'HighlyAvailable',
          platform: 'None',
          apiServerURL: 'https://api.demo.example.com:6443',
          infrastructureName: 'demo-x7k2p',
        },
      }),
    },
    {
      ...configMap,
      namespace: 'openshift-config-managed',
      name: 'admin-gates',
      bodyAt: () => ({ data: { [gate.key]: gate.text } }),
    },
    {
      ...configMap,
      namespace: 'openshift-config',
      name: 'admin-acks',
      moments: () => edgesOf(version.unacknowledged),
      bodyAt: (minute) => (spanAt(version.unacknowledged, minute) ? {} : { data: { [gate.key]: 'true' } }),
    },
    {
      ...steady,
      apiVersion: 'v1',
      kind: 'ResourceQuota',
      namespace: 'openshift-host-network',
      name: 'host-network-namespace-quotas',
      bodyAt: () => ({ spec: { hard: { pods: '0' } }, status: { hard: { pods: '0' }, used: { pods: '0' } } }),
    },
  ];
}
