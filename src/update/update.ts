import { conditionIf } from '../cluster/conditions';
import type { ClusterVersion } from '../cluster/objects';
import { CLUSTER_VERSION, OPERATORS } from '../cluster/queries';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { read, readOne, type Snapshot, type SourceState } from '../cluster/snapshot';
import { memoize } from '../shared/memoize';
import { earliest, type Time } from '../shared/time';
import { nodeListState, poolListState } from './list-states';
import { isMoving, type NodeStatus } from './nodes';
import { isOutstanding, markUpdating, type OperatorStatus, releaseOperators } from './operators';
import { renderedConfigs } from './pool-targets';
import { isWaitingForResume, type NodesAndPools, nodesAndPools, type Rollout } from './pools';
import { type AcceptedRelease, acceptedRelease, type Change, pendingRequest, type Request } from './release';
import { clusterTopology, type Topology } from './topology';

export type UpdateKind = 'none' | 'install' | 'update' | 'multi-arch' | 'config-rollout';
export type Stage = 'none' | 'release' | 'operators' | 'control-plane-nodes' | 'worker-nodes';

/** What is happening and how far it has got, with no judgement of whether that is good. */
export interface Update extends NodesAndPools {
  kind: UpdateKind;
  /** The earliest unfinished stage. */
  stage: Stage;
  from: string | undefined;
  to: string | undefined;
  startedAt: Time;
  version: ClusterVersion;
  release: AcceptedRelease;
  request: Request | undefined;
  topology: Topology;
  operators: OperatorStatus[];
  /** The accepted release has reached every node that will get it. */
  releaseDone: boolean;
  /** No node has work left outside the worker pools that wait to be resumed. */
  onlyPausedLeft: boolean;
  /** `partial` also when the pools' own counts contradict the list. */
  nodesState: SourceState;
  /** `partial` also when the nodes show that a pool is missing. */
  poolsState: SourceState;
  operatorsState: SourceState;
}

const UNREAD: ClusterVersion = { metadata: { name: 'version' } };

/** A node whose pool cannot be read shows by itself that it has work left. */
const isLeftWithoutPool = (node: NodeStatus): boolean =>
  node.pool === undefined &&
  node.phase !== 'unmanaged' &&
  !node.reached &&
  (isMoving(node) || node.version !== undefined);

type NodeProgress = Pick<Update, 'nodes' | 'pools' | 'stage' | 'onlyPausedLeft'>;

function nodeProgress(rollout: Rollout): NodeProgress {
  const { nodes, pools } = nodesAndPools(rollout);
  const unfinished = pools.filter((pool) => pool.unfinished);
  const left = [...unfinished, ...nodes.filter(isLeftWithoutPool)];
  const stage = left.some(({ controlPlane }) => controlPlane) ? 'control-plane-nodes' : 'worker-nodes';
  const onlyPausedLeft = unfinished.filter(isWaitingForResume).length === left.length;
  return { nodes, pools, stage: left.length > 0 ? stage : 'none', onlyPausedLeft };
}

const KINDS: Partial<Record<Change, UpdateKind>> = { install: 'install', architecture: 'multi-arch' };

function readUpdate(snapshot: Snapshot): Update {
  const version = readOne(snapshot, CLUSTER_VERSION) ?? UNREAD;
  const release = acceptedRelease(version);
  const request = pendingRequest(version, release);
  const topology = clusterTopology(snapshot);
  const nodesState = nodeListState(snapshot);
  const poolsState = poolListState(snapshot, release);
  const operators = releaseOperators(snapshot, version, release);
  const operatorsDone = operators.every(
    (operator) => !isOutstanding(operator) || operator.name === MACHINE_CONFIG,
  );
  const rollout = {
    snapshot,
    topology,
    release,
    operatorsDone,
    configs: renderedConfigs(snapshot, release),
    allNodesListed: nodesState === 'ready',
    allPoolsListed: poolsState === 'ready',
  };
  const machines = nodeProgress({ ...rollout, goal: 'release' });
  // Nothing says which release a NodePool rolls out, so it always counts as a rollout of its own.
  const stage = release.change === 'install' || topology === 'hosted' ? 'none' : machines.stage;
  const accepted: Update = {
    ...machines,
    kind: KINDS[release.change] ?? 'update',
    stage,
    from: release.origin?.version,
    to: release.version ?? release.entry?.image,
    startedAt: release.startedAt,
    version,
    release,
    request,
    topology,
    operators,
    releaseDone: !release.applying && stage === 'none',
    nodesState: machines.pools.some(({ countsDisagree }) => countsDisagree) ? 'partial' : nodesState,
    poolsState,
    operatorsState: read(snapshot, OPERATORS).state,
  };
  const idle: Update = { ...accepted, kind: 'none', stage: 'none', startedAt: undefined };
  if (!version.status?.desired && !release.entry) return idle;

  if (release.applying) {
    const poolsTargeted =
      machines.pools.length > 0
        ? machines.pools.some((pool) => pool.controlPlane && pool.targeted)
        : machines.nodes.some((node) => node.reached || isMoving(node));
    const isAtNodes =
      poolsTargeted && operatorsDone && release.change !== 'install' && release.change !== 'nothing';
    // With every node done, machine-config is only wrapping up.
    const nodeStage = machines.stage === 'none' ? 'control-plane-nodes' : machines.stage;
    return {
      ...accepted,
      stage: isAtNodes ? nodeStage : 'operators',
      operators: markUpdating(accepted, snapshot, poolsTargeted),
    };
  }

  // Workers left paused between two updates do not hide the request for the second.
  if (request && (stage === 'none' || machines.onlyPausedLeft))
    return {
      ...idle,
      ...nodesAndPools({ ...rollout, goal: 'request' }),
      kind: request.toMultiArch ? 'multi-arch' : 'update',
      stage: 'release',
      from: release.entry?.state === 'Completed' ? release.version : release.origin?.version,
      to: request.label,
      operators: operators.map((status) => ({
        ...status,
        state: 'waiting',
        atTarget: false,
        notAwaited: undefined,
      })),
    };
  if (stage !== 'none') return accepted;

  const isSettled =
    machines.nodes.length > 0 &&
    machines.nodes.every(({ phase }) => phase === 'done') &&
    !machines.pools.some(({ pool }) => conditionIf(pool, 'Updating', 'True'));
  if (isSettled) return idle;

  const change = nodeProgress({ ...rollout, goal: 'config' });
  if (change.stage === 'none') return idle;
  const startedAt = earliest(change.pools.map((pool) => (pool.unfinished ? pool.startedAt : undefined)));
  return { ...idle, ...change, kind: 'config-rollout', startedAt };
}

/** Cached, since the choice of queries and the assessment both ask for the same snapshot. */
export const updateOf = memoize(readUpdate);

/** The version operator is applying an accepted release, so an unhealthy operator can hold it up. */
export const isApplying = ({ release, stage }: Update): boolean => release.applying && stage !== 'none';

export const isRollingNodes = ({ stage }: Update): boolean =>
  stage === 'control-plane-nodes' || stage === 'worker-nodes';

/** The cluster does not record the architecture that it came from, so its control plane nodes tell. */
export function originArchitecture({ nodes }: Update): string | undefined {
  const { node, config } = nodes.find(({ controlPlane }) => controlPlane) ?? nodes[0] ?? {};
  return config?.software?.architecture ?? node?.metadata.labels?.['kubernetes.io/arch'];
}

/** There is no update, or only paused pools are left of one. Another update could be started. */
export const isAtRest = (update: Update): boolean =>
  update.stage === 'none' ||
  (update.stage === 'worker-nodes' && !update.release.applying && update.onlyPausedLeft);

const nodesByName = memoize(({ nodes }: Update) => new Map(nodes.map((node) => [node.name, node])));

export const nodeNamed = (name = '', update: Update): NodeStatus | undefined => nodesByName(update).get(name);
