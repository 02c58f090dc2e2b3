import { nodeConfig } from '../cluster/node-config';
import type { Query } from '../cluster/query';
import { read, type Snapshot } from '../cluster/snapshot';
import { unique } from '../shared/ordering';
import { exactStates } from '../update/list-states';
import { type Gap, gapsIn, type Reader } from './reader';
import * as queries from '../cluster/queries';

/** The sources of the update itself, which are always read. */
export type BasicGaps = Record<'version' | 'operators' | 'nodes' | 'pools', Gap[]>;

export const MAIN_QUERIES: readonly Query[] = [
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
  for (const node of read(snapshot, queries.NODES).items) {
    const { current, desired } = nodeConfig(node);
    ofNodes.add(current).add(desired);
  }
  const names = unique([...ofPools.sort(), ...[...ofNodes].sort()]).filter((name): name is string =>
    Boolean(name),
  );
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

export function readBasicGaps(reader: Reader): BasicGaps {
  const { nodesState, poolsState } = exactStates(reader.update);
  return {
    version: gapsIn(reader.ask(queries.CLUSTER_VERSION)),
    operators: gapsIn(reader.ask(queries.OPERATORS)),
    nodes: gapsIn({ query: queries.NODES, state: nodesState }),
    pools: reader.update.topology === 'hosted' ? [] : gapsIn({ query: queries.POOLS, state: poolsState }),
  };
}
