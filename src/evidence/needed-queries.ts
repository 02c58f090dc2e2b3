import { nodeConfig } from '../cluster/node-config';
import { groupBy, unique, uniqueBy } from '../cluster/ordering';
import { type Query, queryKey } from '../cluster/query';
import { read, type Snapshot } from '../cluster/snapshot';
import {
  drainQueries,
  evidenceQueries,
  nodeRecordQueries,
  operatorQueries,
  type Scene,
} from '../findings/evidence-queries';
import { updateOf } from '../update/update';
import * as queries from '../cluster/queries';

/** The operator or node whose drawer is open. */
export interface Focus {
  operator?: string | undefined;
  node?: string | undefined;
}

const MAX_MACHINE_CONFIGS = 32;

/** The most watches of pods, budgets, events and the like at one time, apart from an open drawer's. */
export const MAX_EVIDENCE_QUERIES = 48;

const ALWAYS: readonly Query[] = [
  queries.CLUSTER_VERSION,
  queries.OPERATORS,
  queries.NODES,
  queries.POOLS,
  queries.INFRASTRUCTURE,
  queries.MACHINE_CONFIG_OPERATOR,
  queries.ADMIN_GATES,
  queries.ADMIN_ACKS,
  queries.OS_CONFIGS,
  queries.ALERTS,
];

/** By name, since each is large and a cluster keeps every one that it ever rendered. */
function machineConfigQueries(snapshot: Snapshot): Query[] {
  const ofPools = read(snapshot, queries.POOLS).items.flatMap(({ spec, status }) => [
    spec?.configuration?.name,
    status?.configuration?.name,
  ]);
  const configs = read(snapshot, queries.NODES).items.map(nodeConfig);
  const ofNodes = [
    ...groupBy(configs, ({ current }) => current).keys(),
    ...groupBy(configs, ({ desired }) => desired).keys(),
  ];
  const names = unique([...ofPools.sort(), ...ofNodes.sort()]).filter((name): name is string =>
    Boolean(name),
  );
  return names.slice(0, MAX_MACHINE_CONFIGS).map(queries.machineConfig);
}

function focusQueries({ operator, node }: Focus, scene: Scene): Query[] {
  const { update, snapshot } = scene;
  const ofOperator = update.operators
    .filter(({ name }) => name === operator)
    .flatMap((status) => operatorQueries(status, scene, 'events'));
  const nodes = update.nodes.filter(({ name }) => name === node);
  return [
    ...ofOperator,
    ...nodes.flatMap(({ name }) => [queries.podsOn(name), ...nodeRecordQueries(name, snapshot)]),
    ...drainQueries(nodes, snapshot),
  ];
}

/** What to read now. Answers raise further questions, so ask again whenever the snapshot changes. */
export function neededQueries(snapshot: Snapshot, now: number | null, focus: Focus = {}): Query[] {
  const builds = read(snapshot, queries.OS_CONFIGS).items.length > 0 ? [queries.OS_BUILDS] : [];
  const basics = [...ALWAYS, ...builds, ...machineConfigQueries(snapshot)];
  const isLoading = [queries.CLUSTER_VERSION, queries.OPERATORS, queries.NODES, queries.POOLS].some(
    (query) => read<Query['kind']>(snapshot, query).state === 'loading',
  );
  if (now === null || isLoading) return basics;

  const scene = { snapshot, update: updateOf(snapshot), now };
  const evidence = uniqueBy(evidenceQueries(scene), queryKey).slice(0, MAX_EVIDENCE_QUERIES);
  return uniqueBy([...basics, ...focusQueries(focus, scene), ...evidence], queryKey);
}
