import { conditionIf } from '../cluster/conditions';
import type { ClusterVersion } from '../cluster/objects';
import { CLUSTER_VERSION, OPERATORS } from '../cluster/queries';
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { read, readOne, type Snapshot, type SourceState } from '../cluster/snapshot';
import { memoize } from '../shared/memoize';
import { earliest, type Time } from '../shared/time';
import { nodesStateOf, poolsStateOf } from './list-states';
import { type Goal, isMoving, type NodeStatus } from './nodes';
import { isOutstanding, markUpdating, type OperatorStatus, releaseOperators } from './operators';
import { isWaitingForResume, type NodesAndPools, nodesAndPoolsOf } from './pools';
import { type AcceptedRelease, acceptedRelease, pendingRequest, type Request } from './release';
import { renderedConfigs } from './rendered-configs';
import { type Topology, topologyOf } from './topology';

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
  /** `partial` also when the pools' own counts contradict the list. */
  nodesState: SourceState;
  /** `partial` also when the nodes show that a pool is missing. */
  poolsState: SourceState;
  operatorsState: SourceState;
}

const UNREAD: ClusterVersion = { metadata: { name: 'version' } };

/** Where its pool cannot be read, the node alone tells. */
const isLeftWithoutPool = (node: NodeStatus): boolean =>
  node.pool === undefined &&
  node.phase !== 'unmanaged' &&
  !node.reached &&
  (isMoving(node) || node.version !== undefined);

function nodeStage({ pools, nodes }: NodesAndPools): Stage {
  const left = [...pools.filter(({ unfinished }) => unfinished), ...nodes.filter(isLeftWithoutPool)];
  if (left.length === 0) return 'none';
  return left.some(({ controlPlane }) => controlPlane) ? 'control-plane-nodes' : 'worker-nodes';
}

function applyingStage(machines: NodesAndPools, release: AcceptedRelease, nodesBegun: boolean): Stage {
  if (!nodesBegun || release.change === 'install' || release.change === 'nothing') return 'operators';
  const stage = nodeStage(machines);
  // With every node done, machine-config is only wrapping up.
  return stage === 'none' ? 'control-plane-nodes' : stage;
}

const isOnlyPausedLeft = ({ pools, nodes }: NodesAndPools): boolean =>
  pools.every((pool) => !pool.unfinished || isWaitingForResume(pool)) && !nodes.some(isLeftWithoutPool);

function kindOf({ change }: AcceptedRelease): UpdateKind {
  if (change === 'install') return 'install';
  return change === 'architecture' ? 'multi-arch' : 'update';
}

function readUpdate(snapshot: Snapshot): Update {
  const version = readOne(snapshot, CLUSTER_VERSION) ?? UNREAD;
  const release = acceptedRelease(version);
  const request = pendingRequest(version, release);
  const topology = topologyOf(snapshot);
  const nodesState = nodesStateOf(snapshot);
  const poolsState = poolsStateOf(snapshot, release);
  const operators = releaseOperators(snapshot, version, release);
  const operatorsDone = operators.every(
    (operator) => !isOutstanding(operator) || operator.name === MACHINE_CONFIG,
  );
  const configs = renderedConfigs(snapshot, release, operatorsDone);
  const measuredAgainst = (goal: Goal): NodesAndPools =>
    nodesAndPoolsOf(snapshot, {
      goal,
      topology,
      configs,
      release,
      allNodesListed: nodesState === 'ready',
      allPoolsListed: poolsState === 'ready',
    });

  const machines = measuredAgainst('release');
  // Nothing says which release a NodePool rolls out, so it always counts as a rollout of its own.
  const isHosted = topology === 'hosted';
  const stage = release.change === 'install' || isHosted ? 'none' : nodeStage(machines);
  const common = {
    version,
    release,
    request,
    topology,
    operators,
    releaseDone: !release.applying && stage === 'none',
    nodesState: machines.pools.some(({ countsDisagree }) => countsDisagree) ? 'partial' : nodesState,
    poolsState,
    operatorsState: read(snapshot, OPERATORS).state,
    ...machines,
  };
  const accepted = {
    ...common,
    kind: kindOf(release),
    from: release.origin?.version,
    to: release.version ?? release.entry?.image,
    startedAt: release.startedAt,
  };
  const idle: Update = { ...accepted, kind: 'none', stage: 'none', startedAt: undefined };
  if (!version.status?.desired && !release.entry) return idle;

  if (release.applying) {
    const poolsTargeted =
      machines.pools.length > 0
        ? machines.pools.some((pool) => pool.controlPlane && pool.targeted)
        : machines.nodes.some((node) => node.reached || isMoving(node));
    return {
      ...accepted,
      stage: applyingStage(machines, release, poolsTargeted && operatorsDone),
      operators: markUpdating(operators, { snapshot, version, release, poolsTargeted }),
    };
  }

  // Workers left paused between two updates do not hide the request for the second.
  if (request && (stage === 'none' || isOnlyPausedLeft(common))) {
    const kind = request.toMultiArch ? 'multi-arch' : 'update';
    const waiting = operators.map((operator): OperatorStatus => ({
      ...operator,
      state: 'waiting',
      atTarget: false,
      notAwaited: undefined,
    }));
    const from = release.entry?.state === 'Completed' ? release.version : release.origin?.version;
    return {
      ...idle,
      ...measuredAgainst('request'),
      kind,
      stage: 'release',
      from,
      to: request.label,
      operators: waiting,
    };
  }
  if (stage !== 'none') return { ...accepted, stage };
  const isSettled =
    machines.nodes.length > 0 &&
    machines.nodes.every(({ phase }) => phase === 'done') &&
    !machines.pools.some(({ pool }) => conditionIf(pool, 'Updating', 'True'));
  if (isSettled) return idle;

  const rollout = measuredAgainst('config');
  const rolloutStage = nodeStage(rollout);
  if (rolloutStage === 'none') return idle;
  const startedAt = earliest(
    rollout.pools.filter(({ unfinished }) => unfinished).map((pool) => pool.startedAt),
  );
  return { ...idle, ...rollout, kind: 'config-rollout', stage: rolloutStage, startedAt };
}

/** Cached, since the choice of queries and the assessment both ask for the same snapshot. */
export const updateOf = memoize(readUpdate);

/** The version operator is applying an accepted release, so an unhealthy operator can hold it up. */
export const isApplying = ({ release, stage }: Update): boolean => release.applying && stage !== 'none';

export const isRollingNodes = ({ stage }: Update): boolean =>
  stage === 'control-plane-nodes' || stage === 'worker-nodes';

/** The cluster does not record the architecture that it came from, so its control plane nodes tell. */
export function originArchitecture({ nodes }: Update): string | undefined {
  const node = (nodes.find(({ controlPlane }) => controlPlane) ?? nodes[0])?.node;
  return node?.status?.nodeInfo?.architecture ?? node?.metadata.labels?.['kubernetes.io/arch'];
}

/** Nothing moves: there is no update, or all that is left of one waits in paused pools. Another could be started. */
export const isAtRest = (update: Update): boolean =>
  update.stage === 'none' ||
  (update.stage === 'worker-nodes' && !update.release.applying && isOnlyPausedLeft(update));
