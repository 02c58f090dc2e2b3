// The lists that the update itself is worked out from, which are always read.
import { nodeConfig } from '../../cluster/node-config';
import {
  CLUSTER_VERSION,
  INFRASTRUCTURE,
  MACHINE_CONFIG_OPERATOR,
  machineConfig,
  NODES,
  OPERATORS,
  OS_BUILDS,
  OS_CONFIGS,
  POOLS,
} from '../../cluster/queries';
import type { Query } from '../../cluster/query';
import { read, type Snapshot } from '../../cluster/snapshot';
import { unique } from '../../shared/ordering';
import { exactStates } from '../../update/list-states';
import { type MissingData, missingIn, type Reader } from '../reader';

export type MainKind = 'ClusterVersion' | 'ClusterOperator' | 'Node' | 'MachineConfigPool';

export const MAIN_QUERIES: readonly Query[] = [CLUSTER_VERSION, OPERATORS, NODES, POOLS];

const MAX_MACHINE_CONFIGS = 32;

/** By name, since each is large and a cluster keeps every one that it ever rendered. */
function machineConfigQueries(snapshot: Snapshot): Query[] {
  const ofPools = read(snapshot, POOLS).items.flatMap(({ spec, status }) => [
    spec?.configuration?.name,
    status?.configuration?.name,
  ]);
  const ofNodes = new Set<string | undefined>();
  for (const { current, desired } of read(snapshot, NODES).items.map((node) => nodeConfig(node)))
    ofNodes.add(current).add(desired);
  const names = unique([...ofPools.sort(), ...[...ofNodes].sort()]).flatMap((name) => name || []);
  return names.slice(0, MAX_MACHINE_CONFIGS).map(machineConfig);
}

/** All that `updateOf` reads. */
export const basicQueries = (snapshot: Snapshot): Query[] => [
  ...MAIN_QUERIES,
  INFRASTRUCTURE,
  MACHINE_CONFIG_OPERATOR,
  OS_CONFIGS,
  ...(read(snapshot, OS_CONFIGS).items.length > 0 ? [OS_BUILDS] : []),
  ...machineConfigQueries(snapshot),
];

/** Those of the lists that are not whole. */
export function missingLists(kinds: readonly MainKind[], { update, ask }: Reader): MissingData[] {
  const { nodesState, poolsState } = exactStates(update);
  const lists: Record<MainKind, MissingData> = {
    ClusterVersion: ask(CLUSTER_VERSION),
    ClusterOperator: ask(OPERATORS),
    Node: { query: NODES, state: nodesState },
    MachineConfigPool: { query: POOLS, state: update.topology === 'hosted' ? 'ready' : poolsState },
  };
  return missingIn(...kinds.map((kind) => lists[kind]));
}

/** Without the nodes and their pools, the cluster's size is not known. */
export const canEstimate = (reader: Reader): boolean =>
  reader.update.topology === 'hosted' || missingLists(['Node', 'MachineConfigPool'], reader).length === 0;

/** Infrastructure was read, so the topology is no guess. */
export const isTopologyRead = ({ ask }: Reader): boolean => ask(INFRASTRUCTURE).items.length > 0;
