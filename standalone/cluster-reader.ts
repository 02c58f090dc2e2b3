import type { ClusterObject } from '../src/cluster/objects';
import type { Query } from '../src/cluster/query';
import type { Source } from '../src/cluster/snapshot';

export type Change =
  /** The whole answer: first, after every relist, and whenever its state changes. */
  { type: 'LISTED'; source: Source } | { type: 'ADDED' | 'MODIFIED' | 'DELETED'; object: ClusterObject };

/** A cluster to read: a live one, a simulated one or a dump. */
export interface ClusterReader {
  /** The cluster's own time in milliseconds. Rejects while the cluster does not answer. */
  now(): Promise<number>;
  /** The whole answer, all pages. A failure is a state of the source, not a rejection. */
  list(query: Query): Promise<Source>;
  /** Follows the answer until the signal aborts. */
  watch(query: Query, onChange: (change: Change) => void, signal: AbortSignal): void;
}
