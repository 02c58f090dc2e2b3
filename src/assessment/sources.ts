import type { Kind } from '../cluster/kinds';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { queryKey, read, type Snapshot, type SnapshotEntry, type SourceState } from '../cluster/snapshot';
import { compareNames, groupBy } from '../shared/ordering';
import { isRollingNodes, type Update } from '../update/update';
import * as queries from '../cluster/queries';

export type Sources = Partial<Record<Kind, SourceState>>;

function kindState(answers: readonly SnapshotEntry[]): SourceState {
  const has = (state: SourceState): boolean => answers.some((answer) => answer.state === state);
  if (has('loading')) return 'loading';
  if (!has('ready') && !has('partial')) return (['forbidden', 'failed'] as const).find(has) ?? 'absent';
  // That one named object does not exist is an answer; that a list could not be had is not.
  return answers.every(({ state, query }) => state === 'ready' || (state === 'absent' && query.name))
    ? 'ready'
    : 'partial';
}

/** What could be read, by kind. */
export function sourcesOf(snapshot: Snapshot, update: Update): Sources {
  const byKind = [...groupBy(snapshot.values(), ({ query }) => query.kind)].sort(([a], [b]) =>
    compareNames(a, b),
  );
  return {
    ...Object.fromEntries(byKind.map(([kind, answers]) => [kind, kindState(answers)])),
    Node: update.nodesState,
    MachineConfigPool: update.poolsState,
  };
}

/** The lists that the percent and the counts rest on. Once ClusterVersion has completed, it vouches for the Operators. */
export function countedKinds({ topology, release }: Update): Kind[] {
  const operators: Kind[] = release.applying ? ['ClusterOperator'] : [];
  if (topology !== 'hosted') return ['ClusterVersion', ...operators, 'Node', 'MachineConfigPool'];
  return ['ClusterVersion', release.applying ? 'ClusterOperator' : 'Node'];
}

/** The config that a node runs decides whether it counts, so nothing is counted while one is on its way. */
export function areConfigsLoading(snapshot: Snapshot, { nodes }: Update): boolean {
  const names = [...groupBy(nodes, ({ config }) => config.current).keys()];
  const isLoading = (name: string): boolean =>
    read(snapshot, queries.machineConfig(name)).state === 'loading';
  const anyAnswered = [...snapshot.values()].some(
    ({ query, state }) => query.kind === 'MachineConfig' && state !== 'loading',
  );
  return names.some(
    (name) =>
      name && isLoading(name) && (!anyAnswered || snapshot.has(queryKey(queries.machineConfig(name)))),
  );
}

/** Without that, an object that is only unread would seem to have changed. */
export function isWhole(snapshot: Snapshot, update: Update): boolean {
  const sources = sourcesOf(snapshot, update);
  const isRead = [...countedKinds(update), 'Node' as const].every((kind) => sources[kind] === 'ready');
  return isRead && sources.Infrastructure !== 'loading' && !areConfigsLoading(snapshot, update);
}

/** The kinds without which "all is well" cannot be said at this stage. */
export function kindsNeededForVerdict(update: Update): Kind[] {
  if (update.stage === 'release') return ['ClusterVersion'];
  if (update.topology === 'hosted') return countedKinds(update);
  const atPools =
    isRollingNodes(update) ||
    update.operators.some(({ name, state }) => name === MACHINE_CONFIG && state !== 'waiting');
  if (update.release.applying) return atPools ? countedKinds(update) : ['ClusterVersion', 'ClusterOperator'];
  // The pools alone can show that nothing is left.
  return update.stage === 'none' && update.nodesState !== 'partial'
    ? ['ClusterVersion', 'MachineConfigPool']
    : ['ClusterVersion', 'Node', 'MachineConfigPool'];
}
