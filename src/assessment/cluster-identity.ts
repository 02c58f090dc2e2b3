import { webAddress } from '../cluster/console-paths';
import { CLUSTER_VERSION, INFRASTRUCTURE } from '../cluster/queries';
import { readOne, type Snapshot } from '../cluster/snapshot';

export interface ClusterIdentity {
  id?: string | undefined;
  name?: string | undefined;
}

/** No field holds a cluster's name, but its API server is usually at `api.NAME.DOMAIN`. */
export function clusterIdentity(snapshot: Snapshot): ClusterIdentity {
  const status = readOne(snapshot, INFRASTRUCTURE)?.status;
  const address = webAddress(status?.apiServerURL);
  const domain = address && /^api\.(.+)/.exec(new URL(address).hostname)?.[1];
  return {
    id: readOne(snapshot, CLUSTER_VERSION)?.spec?.clusterID,
    name: domain ?? status?.infrastructureName,
  };
}
