import type { ClusterObject } from '../src/cluster/objects';
import type { ObjectList, Query } from '../src/cluster/snapshot';

export type Change =
  /** The complete result. It is sent first, after every relist, and whenever its state changes. */
  { type: 'LISTED'; source: ObjectList } | { type: 'ADDED' | 'MODIFIED' | 'DELETED'; object: ClusterObject };

export interface LogRequest {
  namespace: string;
  pod: string;
  container?: string;
  previous: boolean;
  tailLines: number;
  limitBytes: number;
}

/** With the HTTP status 200 the text is the log, and with any other it says why there is none. */
export interface LogReply {
  status: number;
  text: string;
}

/** A cluster to read: a live one, a simulated one or a dump. */
export interface ClusterReader {
  /** How many lists to ask for at once, where there is a limit. */
  concurrency?: number;
  /** The cluster's own time in milliseconds. Rejects while the cluster does not answer. */
  now(signal?: AbortSignal): Promise<number>;
  /** Reads all pages. A failure or an abort is reported in the result's state, and never rejects. */
  list(query: Query, signal?: AbortSignal): Promise<ObjectList>;
  /** Reports changes to the query's result until the signal aborts. */
  watch(query: Query, onChange: (change: Change) => void, signal: AbortSignal): void;
  /** The end of a container's log, which is only ever shown. A dump has none. */
  log?(request: LogRequest): Promise<LogReply>;
}
