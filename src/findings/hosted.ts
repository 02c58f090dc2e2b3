// Rules speak of a standalone cluster. What a hosted one lacks is replaced or left out here.
import { type Host, hostOf } from '../cluster/hosted';
import type { Resource } from '../cluster/resource';
import type { Translate } from '../shared/translate';
import type { Finding } from './finding';

export const lookAtHost = (host: Host, t: Translate): { text: string } => ({
  text:
    host === 'NodePool'
      ? t(
          "On the management cluster, read the conditions of the NodePool and of its Machines. On a managed service, use the provider's tools.",
        )
      : t(
          'On the management cluster, read the conditions of the HostedCluster, and check the pods of its control plane. On a managed service, ask the provider.',
        ),
});

const existsInGuest = (resource: Resource): boolean =>
  !['MachineConfigPool', 'Deployment'].includes(resource.kind) || !hostOf(resource);

/** Only after folding, for which a NodePool stands in as a MachineConfigPool. */
export const withHostedResources = (finding: Finding): Finding => ({
  ...finding,
  resources: finding.resources.filter(existsInGuest),
  symptoms: finding.symptoms.map(withHostedResources),
});
