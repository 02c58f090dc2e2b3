import { neededQueries } from '../src/assessment/needed-queries';
import { ALL_BUDGETS } from '../src/cluster/queries';
import {
  matchesQuery,
  type ObjectList,
  type Query,
  queryKey,
  type Snapshot,
  type SnapshotEntry,
  snapshotOf,
} from '../src/cluster/snapshot';
import type { ClusterReader } from './cluster-reader';
import { withDeadline } from './deadline';

/** One deadline for all queries. Otherwise each would wait in turn for a server that is down. */
const DEADLINE_MS = 180_000;

/** From this many namespaces on, one list of all costs less than a list for each. */
const MANY_NAMESPACES = 3;

interface GatherOptions {
  lookAhead?: boolean;
  signal?: AbortSignal;
}

/** Budgets are asked for by namespace, and a drain or a forecast can name hundreds. */
const isBudgetsOfNamespace = ({ kind, namespace }: Query): boolean =>
  kind === 'PodDisruptionBudget' && namespace !== undefined;

async function askInRounds(
  reader: ClusterReader,
  now: number,
  { lookAhead, signal }: GatherOptions,
): Promise<Snapshot> {
  const answers = new Map<string, SnapshotEntry>();
  const ask = async (query: Query): Promise<void> => {
    const all = isBudgetsOfNamespace(query) ? answers.get(queryKey(ALL_BUDGETS)) : undefined;
    const source: ObjectList =
      all?.state === 'ready'
        ? { state: 'ready', items: all.items.filter((item) => matchesQuery(query, item)) }
        : await reader.list(query, signal);
    answers.set(queryKey(query), { query, ...source });
  };
  for (;;) {
    const needed = neededQueries(snapshotOf(answers.values()), now, { lookAhead });
    const open = needed.filter((query) => !answers.has(queryKey(query)));
    if (open.length === 0) return snapshotOf(needed.flatMap((query) => answers.get(queryKey(query)) ?? []));
    if (open.filter(isBudgetsOfNamespace).length >= MANY_NAMESPACES && !answers.has(queryKey(ALL_BUDGETS)))
      await ask(ALL_BUDGETS);
    const queue = open.values();
    const askInTurn = async (): Promise<void> => {
      for (const query of queue) await ask(query);
    };
    await Promise.all(Array.from({ length: reader.concurrency ?? open.length }, askInTurn));
  }
}

/** Makes the queries that the tab would make, round by round, until their results lead to no new query. */
export const gather = (
  reader: ClusterReader,
  now: number,
  { signal, lookAhead }: GatherOptions = {},
): Promise<Snapshot> =>
  withDeadline(DEADLINE_MS, signal, (limited) => askInRounds(reader, now, { lookAhead, signal: limited }));
