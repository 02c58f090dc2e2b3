import { choiceAt } from '../random';
import type { Scene } from '../scene/scene';
import { edgesOf, type Span } from '../spans';
import type { Track } from '../track';

/** The checks from one node's pod to a pod on each other node, which all fail during the outage. */
export function connectivityCheckTracks({ clock, nodes }: Scene, outage: Span): Track[] {
  const source = choiceAt(nodes, 1, 'node');
  return nodes.slice(0, -1).map(({ name }, index) => {
    const target = `network-check-target-${name}`;
    const targetEndpoint = `10.128.${index * 2}.4:8080`;
    const message = `${target}: failed to establish a TCP connection to ${targetEndpoint}: dial tcp ${targetEndpoint}: i/o timeout`;
    const failures = [{ ...outage, reason: 'TCPConnectError', message }];
    const usual = { status: 'True', reason: 'TCPConnectSuccess' };
    return {
      apiVersion: 'controlplane.operator.openshift.io/v1alpha1',
      kind: 'PodNetworkConnectivityCheck',
      namespace: 'openshift-network-diagnostics',
      name: `network-check-source-${source.name}-to-${target}`,
      created: clock.born,
      moments: () => edgesOf(failures),
      bodyAt: (minute) => ({
        spec: { sourcePod: 'network-check-source', targetEndpoint },
        status: { conditions: [clock.condition('Reachable', minute, failures, 'False', usual)] },
      }),
    };
  });
}
