import { changedAt, conditionIf } from '../cluster/conditions';
import type { MachineConfigPool } from '../cluster/objects';
import { compareNames, groupBy, sortedByName } from '../cluster/ordering';
import { isControlPlanePool, maxUnavailableOf, poolOf } from '../cluster/pool-membership';
import { NODES, POOLS } from '../cluster/queries';
import { read, type Snapshot } from '../cluster/snapshot';
import { ifAfter, latest, parseTime, type Time } from '../cluster/time';
import { type Goal, type NodeSetting, type NodeStatus, nodeStatus } from './nodes';
import { type OsBuild, osBuildOf, osConfigOf } from './os-build';
import { type RenderedConfigs, targetOf } from './rendered-configs';
import type { Topology } from './topology';

export interface PoolStatus {
  name: string;
  pool: MachineConfigPool;
  controlPlane: boolean;
  paused: boolean;
  /** Its target is what is being rolled out. In an update, that happens only at the last run level. */
  targeted: boolean;
  /** When it got that target, or was last resumed. */
  startedAt: Time;
  /** When it last became whole, if that was during this update. */
  finishedAt: Time;
  /** How many nodes it updates at once. */
  maxUnavailable: number;
  nodes: NodeStatus[];
  done: number;
  total: number;
  /** Some node still lacks what is being rolled out. */
  unfinished: boolean;
  layered: boolean;
  build: OsBuild | undefined;
}

export interface Fleet {
  nodes: NodeStatus[];
  pools: PoolStatus[];
}

function settingOf(pool: MachineConfigPool, base: NodeSetting, snapshot: Snapshot, start: Time): NodeSetting {
  const poolTargeted = base.goal === 'config' || (base.goal === 'release' && base.configs.isTargetNew(pool));
  const times = [base.configs.createdAt(targetOf(pool)), changedAt(conditionIf(pool, 'Updating', 'True'))];
  return {
    ...base,
    pool,
    poolTargeted,
    poolStartedAt: poolTargeted ? ifAfter(latest(times), start ?? 0) : undefined,
    poolFinishedAt: poolTargeted
      ? ifAfter(changedAt(conditionIf(pool, 'Updated', 'True')), start)
      : undefined,
    poolImage: osConfigOf(pool, snapshot)?.status?.currentImagePullSpec,
  };
}

function poolStatus(
  pool: MachineConfigPool,
  setting: NodeSetting,
  nodes: NodeStatus[] | undefined,
  snapshot: Snapshot,
): PoolStatus {
  const { poolTargeted: targeted } = setting;
  // Without the nodes, the pool's own counts stand in.
  const total = nodes?.length ?? pool.status?.machineCount ?? 0;
  const done =
    nodes?.filter(({ reached }) => reached).length ??
    (targeted ? (pool.status?.updatedMachineCount ?? 0) : 0);
  const rolling = targetOf(pool) !== pool.status?.configuration?.name;
  // A node that has only just joined has no config yet, and does not keep an update open.
  const isLeft = ({ reached, config, phase }: NodeStatus): boolean =>
    reached
      ? rolling && phase === 'finishing' && config.current === config.desired
      : config.current !== undefined;
  const build = targeted ? osBuildOf(pool, snapshot) : undefined;
  return {
    name: pool.metadata.name,
    pool,
    controlPlane: isControlPlanePool(pool),
    paused: pool.spec?.paused === true,
    targeted,
    startedAt: setting.poolStartedAt,
    finishedAt: setting.poolFinishedAt,
    maxUnavailable: maxUnavailableOf(pool, total),
    nodes: nodes ?? [],
    done,
    total,
    unfinished: nodes?.some(isLeft) ?? (done < total && (rolling || !targeted)),
    layered: build !== undefined || osConfigOf(pool, snapshot) !== undefined,
    build,
  };
}

interface FleetQuestion {
  goal: Goal;
  topology: Topology;
  configs: RenderedConfigs;
  startedAt: Time;
  /** Whether the snapshot holds every node. */
  nodesWhole: boolean;
}

export function fleetOf(
  snapshot: Snapshot,
  { goal, topology, configs, startedAt, nodesWhole }: FleetQuestion,
): Fleet {
  const source = read(snapshot, POOLS);
  const pools = topology === 'hosted' ? [] : source.items;
  const poolless: NodeSetting = {
    goal,
    topology,
    configs,
    poolsKnown: source.state === 'ready',
    pool: undefined,
    poolTargeted: false,
    poolStartedAt: undefined,
    poolFinishedAt: undefined,
    poolImage: undefined,
  };
  const settings = new Map<MachineConfigPool | undefined, NodeSetting>(
    pools.map((pool) => [pool, settingOf(pool, poolless, snapshot, startedAt)]),
  );
  const settingFor = (pool: MachineConfigPool | undefined): NodeSetting => settings.get(pool) ?? poolless;

  const nodes = sortedByName(read(snapshot, NODES).items).map((node) =>
    nodeStatus(node, settingFor(poolOf(node, pools))),
  );
  const members = groupBy(nodes, ({ pool }) => pool);
  const statuses = pools
    .map((pool) =>
      poolStatus(
        pool,
        settingFor(pool),
        nodesWhole ? (members.get(pool.metadata.name) ?? []) : undefined,
        snapshot,
      ),
    )
    .sort((a, b) => Number(b.controlPlane) - Number(a.controlPlane) || compareNames(a.name, b.name));
  return { nodes, pools: statuses };
}

function lastStepAt({ since, reached, config }: NodeStatus, poolStart: Time): Time {
  if (since !== undefined) return since;
  if (config.step !== 'settled') return ifAfter(config.cordonedAt, poolStart);
  return reached ? ifAfter(config.readyChangedAt, poolStart) : undefined;
}

/** When a node of the pool last began or ended a step, or else when the pool started. */
export const poolLastMoved = ({ nodes, startedAt, finishedAt, build }: PoolStatus): Time =>
  latest([startedAt, finishedAt, build?.since, latest(nodes.map((node) => lastStepAt(node, startedAt)))]);

const ZONE = 'topology.kubernetes.io/zone';

/** The machine config controller takes nodes by zone, oldest first, and those with no zone last. */
export function likelyNext({ nodes, maxUnavailable, paused }: PoolStatus): NodeStatus[] {
  const zone = ({ node }: NodeStatus): string => node.metadata.labels?.[ZONE] ?? '~';
  const created = ({ node }: NodeStatus): number => parseTime(node.metadata.creationTimestamp) ?? 0;
  const waiting = paused ? [] : nodes.filter(({ phase }) => phase === 'waiting');
  const ranked = waiting.map((node) => ({ node, zone: zone(node), created: created(node) }));
  ranked.sort((a, b) => compareNames(a.zone, b.zone) || a.created - b.created);
  return ranked.slice(0, maxUnavailable).map(({ node }) => node);
}
