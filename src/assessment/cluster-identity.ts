import { webAddress } from '../cluster/console-paths';
import { INFRASTRUCTURE } from '../cluster/queries';
import { readOne } from '../cluster/snapshot';
import type { Diagnosis } from './diagnose';

export interface ClusterIdentity {
  id: string | undefined;
  name: string | undefined;
}

/** No field holds a cluster's name, but its API server is usually at `api.NAME.DOMAIN`. */
export function clusterIdentity({ snapshot, update }: Diagnosis): ClusterIdentity {
  const status = readOne(snapshot, INFRASTRUCTURE)?.status;
  const address = webAddress(status?.apiServerURL);
  const domain = address && /^api\.(.+)/.exec(new URL(address).hostname)?.[1];
  return { id: update.version.spec?.clusterID, name: domain ?? status?.infrastructureName };
}
