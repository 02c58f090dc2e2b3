// The lists that the update itself is worked out from, which are always read.
import { nodeConfig } from '../../cluster/node-config';
import * as queries from '../../cluster/queries';
import { type Query, read, type Snapshot } from '../../cluster/snapshot';
import { unique } from '../../shared/ordering';
import { exactStates, type ListKind } from '../../update/list-states';
import { type MissingData, missingIn, type Reader } from '../reader';

export type MainKind = 'ClusterVersion' | ListKind;

export const MAIN_QUERIES: readonly Query<MainKind>[] = [
  queries.CLUSTER_VERSION,
  queries.OPERATORS,
  queries.NODES,
  queries.POOLS,
];

const MAX_MACHINE_CONFIGS = 32;

/** By name, since each is large and a cluster keeps every one that it ever rendered. */
function machineConfigQueries(snapshot: Snapshot): Query[] {
  const ofPools = read(snapshot, queries.POOLS).items.flatMap(({ spec, status }) => [
    spec?.configuration?.name,
    status?.configuration?.name,
  ]);
  const ofNodes = new Set<string | undefined>();
  for (const { current, desired } of read(snapshot, queries.NODES).items.map((node) => nodeConfig(node)))
    ofNodes.add(current).add(desired);
  const names = unique([...ofPools.sort(), ...[...ofNodes].sort()]).flatMap((name) => name || []);
  return names.slice(0, MAX_MACHINE_CONFIGS).map(queries.machineConfig);
}

/** All that `updateOf` reads. */
export const basicQueries = (snapshot: Snapshot): Query[] => [
  ...MAIN_QUERIES,
  queries.INFRASTRUCTURE,
  queries.MACHINE_CONFIG_OPERATOR,
  queries.OS_CONFIGS,
  ...(read(snapshot, queries.OS_CONFIGS).items.length > 0 ? [queries.OS_BUILDS] : []),
  ...machineConfigQueries(snapshot),
];

/** Those of the lists that are not whole. */
export function missingLists(kinds: readonly MainKind[], { update, ask }: Reader): MissingData[] {
  const states = { ...exactStates(update), ClusterVersion: ask(queries.CLUSTER_VERSION).state };
  const lists = kinds.flatMap((kind) => MAIN_QUERIES.filter((query) => query.kind === kind));
  return missingIn(...lists.map((query) => ({ query, state: states[query.kind] })));
}

/** Without the nodes and their pools, the cluster's size is not known. */
export const canEstimate = (reader: Reader): boolean =>
  reader.update.topology === 'hosted' || missingLists(['Node', 'MachineConfigPool'], reader).length === 0;

/** Infrastructure was read, so the topology is no guess. */
export const isTopologyRead = ({ ask }: Reader): boolean => ask(queries.INFRASTRUCTURE).items.length > 0;
