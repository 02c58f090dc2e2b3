import { queryKey } from '../src/cluster/query';
import { type Answer, type Snapshot, snapshotOf } from '../src/cluster/snapshot';
import { neededQueries } from '../src/evidence/needed-queries';
import type { ClusterReader } from './cluster-reader';
import { withDeadline } from './deadline';

/** For all of the queries, which would otherwise each wait for a server that has gone. */
const DEADLINE_MS = 180_000;

async function askInRounds(reader: ClusterReader, now: number, signal: AbortSignal): Promise<Snapshot> {
  const answers = new Map<string, Answer>();
  for (;;) {
    const needed = neededQueries(snapshotOf(answers.values()), now);
    const open = needed.filter((query) => !answers.has(queryKey(query)));
    if (open.length === 0) return snapshotOf(needed.flatMap((query) => answers.get(queryKey(query)) ?? []));
    const queue = open.values();
    const askInTurn = async (): Promise<void> => {
      for (const query of queue)
        answers.set(queryKey(query), { query, ...(await reader.list(query, signal)) });
    };
    await Promise.all(Array.from({ length: reader.concurrency ?? open.length }, askInTurn));
  }
}

/** Asks what the tab would ask, round by round, until the answers raise no new question. */
export const gather = (reader: ClusterReader, now: number, signal?: AbortSignal): Promise<Snapshot> =>
  withDeadline(DEADLINE_MS, signal, (limited) => askInRounds(reader, now, limited));
