import { askInRounds } from '../src/assessment/gather';
import type { Scope } from '../src/assessment/needed-queries';
import type { Snapshot } from '../src/cluster/snapshot';
import type { ClusterReader } from './cluster-reader';
import { withDeadline } from './deadline';

/** One deadline for all queries. Otherwise each would wait in turn for a server that is down. */
const DEADLINE_MS = 180_000;

/** Reads all that the tab would. */
export const gather = (
  reader: ClusterReader,
  now: number,
  { signal, ...scope }: Scope & { signal?: AbortSignal } = {},
): Promise<Snapshot> =>
  withDeadline(DEADLINE_MS, signal, (limited) =>
    askInRounds(
      { list: (query) => reader.list(query, limited), concurrency: reader.concurrency },
      now,
      scope,
    ),
  );
