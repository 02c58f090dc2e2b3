// A stored format: every later release must still open what this one writes.
import type { ClusterIdentity } from '../assessment/cluster-identity';
import { keptFields } from '../cluster/kept-fields';
import type { ClusterObject } from '../cluster/objects';
import type { Origin, Query, Snapshot, SourceState } from '../cluster/snapshot';
import { uniqueBy } from '../shared/ordering';
import { isoTime } from '../shared/time';

/** An ordinary Kubernetes list, plus what a list cannot say: when it was read, and what could not be. */
export interface SavedSnapshot {
  apiVersion: 'v1';
  kind: 'List';
  updateStatus: {
    formatVersion: 1;
    capturedAt: string;
    cluster?: ClusterIdentity;
    /** With the outage, if the data had stopped arriving. */
    origin?: Origin;
    /** The version that the pre-flight check was made for. */
    target?: string | undefined;
    sources: { query: Query; state: SourceState }[];
  };
  items: ClusterObject[];
}

export function savedSnapshot(
  snapshot: Snapshot,
  now: number,
  about: Pick<SavedSnapshot['updateStatus'], 'cluster' | 'origin' | 'target'> = {},
): SavedSnapshot {
  const answers = [...snapshot.values()];
  const objects = answers.flatMap(({ query, items }) => items.map((item) => keptFields(query.kind, item)));
  return {
    apiVersion: 'v1',
    kind: 'List',
    updateStatus: {
      formatVersion: 1,
      capturedAt: isoTime(now),
      ...about,
      sources: answers.map(({ query, state }) => ({ query, state })),
    },
    items: uniqueBy(objects, ({ kind, metadata }) => [kind, metadata.namespace, metadata.name].join('/')),
  };
}
