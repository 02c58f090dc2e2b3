import type { Snapshot } from '../cluster/snapshot';

export interface Outage {
  /** `stale`: the API server answers, but the watches have not caught up with it. */
  cause: 'unreachable' | 'stale';
  /** How long ago the data was last known to be current, by the browser's monotonic clock. */
  ageMs: number;
}

export interface ClusterView {
  snapshot: Snapshot;
  /** The cluster's own time, null until it is known. It stands still while the snapshot may be behind. */
  now: number | null;
  outage: Outage | null;
}
