import { queryKey } from '../src/cluster/query';
import { type Answer, type Snapshot, snapshotOf } from '../src/cluster/snapshot';
import { neededQueries } from '../src/evidence/needed-queries';
import type { ClusterReader } from './cluster-reader';

/** Asks what the tab would ask, round by round, until the answers raise no new question. */
export async function gather(reader: ClusterReader, now: number): Promise<Snapshot> {
  const answers = new Map<string, Answer>();
  for (;;) {
    const needed = neededQueries(snapshotOf(answers.values()), now);
    const open = needed.filter((query) => !answers.has(queryKey(query)));
    if (open.length === 0) return snapshotOf(needed.flatMap((query) => answers.get(queryKey(query)) ?? []));
    const replies = await Promise.all(open.map(async (query) => ({ query, ...(await reader.list(query)) })));
    for (const reply of replies) answers.set(queryKey(reply.query), reply);
  }
}
