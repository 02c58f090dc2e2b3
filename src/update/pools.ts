import { changedAt, conditionIf } from '../cluster/conditions';
import type { MachineConfigPool } from '../cluster/objects';
import {
  invalidMaxUnavailableOf,
  isControlPlanePool,
  maxUnavailableOf,
  poolOf,
} from '../cluster/pool-membership';
import { NODES, POOLS } from '../cluster/queries';
import { read, type Snapshot } from '../cluster/snapshot';
import { compareNames, groupBy, sortedByName } from '../shared/ordering';
import { ifAfter, latest, type Time } from '../shared/time';
import type { UpgradeType } from './node-pool-rollouts';
import { withNodePools } from './node-pools';
import {
  type Goal,
  isMoving,
  isSkipped,
  isUnavailable,
  type NodeContext,
  type NodeStatus,
  nodeStatus,
} from './nodes';
import { type OsBuild, osBuildOf, osConfigOf } from './os-build';
import { comparePoolCounts } from './pool-counts';
import type { AcceptedRelease } from './release';
import { type RenderedConfigs, targetOf } from './rendered-configs';
import type { Topology } from './topology';

export interface PoolStatus {
  name: string;
  /** For a NodePool, which the cluster cannot see, this has only the name. */
  pool: MachineConfigPool;
  /** Set for a hosted cluster's NodePool, to how it updates its nodes. */
  nodePool: UpgradeType | undefined;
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
  /** The value as written, if the controller cannot parse it and so starts no node. */
  invalidMaxUnavailable: string | undefined;
  /** When its target was rendered. */
  renderedAt: Time;
  nodes: NodeStatus[];
  done: number;
  total: number;
  /** Nodes that it counts while it has work left, and that the node list lacks. `total` includes them. */
  unlistedNodes: number;
  /** Its own counts and the node list differ by more than a moment's delay or a scale-down explains. */
  countsDisagree: boolean;
  /** Some node still lacks what is being rolled out, or the pool does not agree that all have it and are available. */
  unfinished: boolean;
  layered: boolean;
  build: OsBuild | undefined;
}

export interface NodesAndPools {
  nodes: NodeStatus[];
  pools: PoolStatus[];
}

function contextOf(pool: MachineConfigPool, base: NodeContext, snapshot: Snapshot, start: Time): NodeContext {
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

/** The controller takes a new config for the pool's own only once every node has it, is Ready and is schedulable. */
function withholdsAgreement(
  pool: MachineConfigPool,
  nodes: NodeStatus[],
  { goal, configs }: NodeContext,
  { change, completedAt }: AcceptedRelease,
): boolean {
  const isRolling = targetOf(pool) !== pool.status?.configuration?.name;
  if (goal !== 'release') return isRolling;
  if (isRolling) return !configs.hasFinished(pool);
  // It had agreed, and lost a node again before the control plane was done.
  const updatingSince = changedAt(conditionIf(pool, 'Updating', 'True'));
  return (
    change !== 'install' &&
    ifAfter(completedAt, updatingSince) !== undefined &&
    nodes.some((node) => node.reached && (isUnavailable(node) || node.config.failed))
  );
}

function poolStatus(
  pool: MachineConfigPool,
  context: NodeContext,
  nodes: NodeStatus[] | undefined,
  snapshot: Snapshot,
  release: AcceptedRelease,
): PoolStatus {
  const { poolTargeted: targeted } = context;
  const build = targeted ? osBuildOf(pool, snapshot) : undefined;
  const layered = build !== undefined || osConfigOf(pool, snapshot) !== undefined;
  const counts = nodes && comparePoolCounts(pool, nodes, layered);
  // Without the nodes, the pool's own counts stand in.
  const total = counts ? nodes.length + counts.unlisted : (pool.status?.machineCount ?? 0);
  const doneByCount = counts ? counts.unlistedDone : (pool.status?.updatedMachineCount ?? 0);
  const isLaterChange = context.goal === 'release' && context.configs.hasFinished(pool);
  const done = (nodes?.filter(({ reached }) => reached).length ?? 0) + (targeted ? doneByCount : 0);
  // A node that has only just joined has no config yet, and is not the update's work.
  const hasNodesLeft = counts
    ? nodes.some(({ reached, config }) => !reached && config.current !== undefined) ||
      (counts.onlyPoolSaysUpdating && !isLaterChange)
    : !targeted && total > 0;
  return {
    name: pool.metadata.name,
    pool,
    nodePool: undefined,
    controlPlane: isControlPlanePool(pool),
    paused: pool.spec?.paused === true,
    targeted,
    startedAt: context.poolStartedAt,
    finishedAt: context.poolFinishedAt,
    maxUnavailable: maxUnavailableOf(pool, total),
    invalidMaxUnavailable: invalidMaxUnavailableOf(pool),
    renderedAt: context.configs.createdAt(targetOf(pool)),
    nodes: nodes ?? [],
    done,
    total,
    unlistedNodes: counts?.unlisted ?? 0,
    countsDisagree: counts?.disagree ?? false,
    unfinished: hasNodesLeft || (total > 0 && withholdsAgreement(pool, nodes ?? [], context, release)),
    layered,
    build,
  };
}

interface RolloutContext {
  goal: Goal;
  topology: Topology;
  configs: RenderedConfigs;
  release: AcceptedRelease;
  allNodesListed: boolean;
  allPoolsListed: boolean;
}

export function nodesAndPoolsOf(
  snapshot: Snapshot,
  { goal, topology, configs, release, allNodesListed, allPoolsListed }: RolloutContext,
): NodesAndPools {
  const pools = topology === 'hosted' ? [] : read(snapshot, POOLS).items;
  const poolless: NodeContext = {
    goal,
    topology,
    configs,
    poolsKnown: allPoolsListed,
    pool: undefined,
    poolTargeted: false,
    poolStartedAt: undefined,
    poolFinishedAt: undefined,
    poolImage: undefined,
  };
  const contexts = new Map<MachineConfigPool | undefined, NodeContext>(
    pools.map((pool) => [pool, contextOf(pool, poolless, snapshot, release.startedAt)]),
  );
  const contextFor = (pool: MachineConfigPool | undefined): NodeContext => contexts.get(pool) ?? poolless;

  const nodes = sortedByName(read(snapshot, NODES).items).map((node) =>
    nodeStatus(node, contextFor(poolOf(node, pools))),
  );
  if (topology === 'hosted') return withNodePools(nodes);
  const members = groupBy(nodes, ({ pool }) => pool);
  const statuses = pools
    .map((pool) =>
      poolStatus(
        pool,
        contextFor(pool),
        allNodesListed ? (members.get(pool.metadata.name) ?? []) : undefined,
        snapshot,
        release,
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

/** A paused worker pool with no node in flight: nothing more happens until it is resumed. */
export const isWaitingForResume = (pool: PoolStatus): boolean =>
  pool.paused && !pool.controlPlane && !pool.nodes.some(isMoving);

const ZONE = 'topology.kubernetes.io/zone';

/** The machine config controller takes nodes by zone, oldest first, and those with no zone last. */
export function inUpdateOrder(nodes: readonly NodeStatus[]): NodeStatus[] {
  const zone = ({ node }: NodeStatus): string => node.metadata.labels?.[ZONE] ?? '~';
  const ranked = nodes.map((node) => ({ node, zone: zone(node), created: node.config.createdAt ?? 0 }));
  ranked.sort((a, b) => compareNames(a.zone, b.zone) || a.created - b.created);
  return ranked.map(({ node }) => node);
}

/** The nodes that the pool will pick as things stand, in their likely order. A NodePool's order is not known. */
export const queuedNodes = ({ nodes, invalidMaxUnavailable, nodePool }: PoolStatus): NodeStatus[] =>
  invalidMaxUnavailable === undefined && !nodePool
    ? inUpdateOrder(nodes.filter((node) => node.phase === 'waiting' && !isSkipped(node)))
    : [];

export const likelyNext = (pool: PoolStatus): NodeStatus[] => queuedNodes(pool).slice(0, pool.maxUnavailable);
