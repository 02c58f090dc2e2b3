import type { Outage } from '../cluster/origin';
import type { Snapshot } from '../cluster/snapshot';

export interface ClusterView {
  snapshot: Snapshot;
  /** The cluster's own time, null until it is known. It stands still while the snapshot may be behind. */
  now: number | null;
  outage: Outage | null;
}
