import { ALL_BUDGETS } from '../cluster/queries';
import {
  matchesQuery,
  type ObjectList,
  type Query,
  queryKey,
  type Snapshot,
  type SnapshotEntry,
  snapshotOf,
} from '../cluster/snapshot';
import { type Baseline, baselineOf } from './baseline';
import { neededQueries, type Scope } from './needed-queries';

/** From this many namespaces on, one list of all costs less than a list for each. */
const MANY_NAMESPACES = 3;

export interface Lister {
  /** A failure is part of the result. */
  list: (query: Query) => Promise<ObjectList>;
  /** How many lists to ask for at once, where there is a limit. */
  concurrency?: number | undefined;
}

/** Budgets are asked for by namespace, and a drain or a forecast can name hundreds. */
const isBudgetsOfNamespace = ({ kind, namespace }: Query): boolean =>
  kind === 'PodDisruptionBudget' && namespace !== undefined;

/** Makes the queries that the tab would make, round by round, until their results lead to no new query. */
export async function askInRounds(
  { list, concurrency }: Lister,
  now: number,
  scope: Scope,
  known: Snapshot = new Map(),
): Promise<Snapshot> {
  const answers = new Map<string, SnapshotEntry>(known);
  const ask = async (query: Query): Promise<void> => {
    const all = isBudgetsOfNamespace(query) ? answers.get(queryKey(ALL_BUDGETS)) : undefined;
    const source: ObjectList =
      all?.state === 'ready'
        ? { state: 'ready', items: all.items.filter((item) => matchesQuery(query, item)) }
        : await list(query);
    answers.set(queryKey(query), { query, ...source });
  };
  for (;;) {
    const needed = neededQueries(snapshotOf(answers.values()), now, scope);
    const open = needed.filter((query) => !answers.has(queryKey(query)));
    if (open.length === 0) return snapshotOf(needed.flatMap((query) => answers.get(queryKey(query)) ?? []));
    if (open.filter(isBudgetsOfNamespace).length >= MANY_NAMESPACES && !answers.has(queryKey(ALL_BUDGETS)))
      await ask(ALL_BUDGETS);
    const queue = open.values();
    const askInTurn = async (): Promise<void> => {
      for (const query of queue) await ask(query);
    };
    await Promise.all(Array.from({ length: concurrency ?? open.length }, askInTurn));
  }
}

export const readBaseline = async (lister: Lister, savedAt: number): Promise<Baseline> =>
  baselineOf(await askInRounds(lister, savedAt, { lookAhead: false, compares: 'always' }), savedAt);
