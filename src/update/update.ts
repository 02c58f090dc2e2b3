import type { NodeConfig } from '../cluster/node-config';
import type {
  ClusterOperator,
  Condition,
  ClusterVersion,
  MachineConfigPool,
  MachineOSBuild,
  Node,
} from '../cluster/objects';
import type { DeploymentRef } from '../cluster/run-levels';
import type { SourceState } from '../cluster/snapshot';
import { memoize } from '../shared/memoize';
import type { Time } from '../shared/time';
import type { AcceptedRelease, Request } from './release';

// How far an update has got, as plain data, and the simplest questions about it.

export type OperatorState = 'waiting' | 'updating' | 'updated';
export type OperatorHealth = 'healthy' | 'degraded' | 'unavailable' | 'unknown';

export interface Operand {
  name: string;
  version: string;
}

export interface OperatorStatus {
  name: string;
  operator: ClusterOperator;
  /** Undefined for an operator that the run-level table does not know. */
  deploymentRef: DeploymentRef | undefined;
  level: number;
  state: OperatorState;
  /** Its versions are the release's. Unlike `state` this ignores messages, which come and go, so the percent rests on it. */
  atTarget: boolean;
  laggingOperands: Operand[];
  /** Why the version operator does not wait for it: an override, or a release that keeps the version. */
  notAwaited: 'overridden' | 'same-version' | undefined;
  health: OperatorHealth;
  unhealthyCondition: Condition | undefined;
  unhealthySince: Time;
  version: string | undefined;
}

export type NodePhase =
  | 'waiting'
  | 'paused'
  | 'draining'
  | 'applying'
  | 'rebooting'
  | 'finishing'
  | 'done'
  | 'failed'
  | 'unmanaged'
  | 'unknown';

export interface NodeStatus {
  name: string;
  node: Node;
  config: NodeConfig;
  pool: string | undefined;
  controlPlane: boolean;
  phase: NodePhase;
  /** When the phase began, where the node says. */
  since: Time;
  /** The OpenShift version of the config that it runs. */
  version: string | undefined;
  /** It has what is being rolled out. This stays true if the node later fails or rolls again. */
  reached: boolean;
  /** How much of this node's work is behind it, from 0 to 1. It never falls. */
  progress: number;
}

/** With on-cluster layering, no node of a pool moves until its OS image is built. */
export interface OsBuild {
  state: 'waiting' | 'building' | 'built' | 'failed';
  build?: MachineOSBuild;
  condition: Condition | undefined;
  since: Time;
}

export interface PoolStatus {
  name: string;
  /** For a NodePool, which the cluster cannot see, this has only the name. */
  pool: MachineConfigPool;
  /** Set for a hosted cluster's NodePool, to how it updates its nodes. */
  nodePool?: 'InPlace' | 'Replace';
  controlPlane: boolean;
  paused: boolean;
  /** Its target is what is being rolled out. In an update, that happens only at the last run level. */
  targeted: boolean;
  /** When it got that target, or was last resumed. */
  startedAt: Time;
  /** When it last reported Updated, if that was during this update. */
  finishedAt?: Time;
  /** How many nodes it updates at once. */
  maxUnavailable: number;
  /** The value as written, if the controller cannot parse it and so starts no node. */
  invalidMaxUnavailable?: string | undefined;
  /** When its target was rendered. */
  renderedAt?: Time;
  nodes: NodeStatus[];
  done: number;
  /** While it has work left, this includes nodes that it counts and the node list lacks. */
  total: number;
  /** Old nodes of a NodePool that are leaving, and whose replacements are counted already. */
  replaced?: number;
  /** Its own counts and the node list differ by more than a moment's delay or a scale-down explains. */
  countsDisagree: boolean;
  /** Some node still lacks what is being rolled out, or the pool itself does not yet report that it has finished. */
  unfinished: boolean;
  layered: boolean;
  build?: OsBuild | undefined;
  /** The nodes that are draining, applying, rebooting or finishing. */
  moving: NodeStatus[];
  /** The nodes that count against `maxUnavailable`, failed ones included. */
  unavailable: NodeStatus[];
  /** When one of its nodes last began or ended a step, or else when the pool started. */
  lastMovedAt: Time;
}

export type PoolFacts = Omit<PoolStatus, 'moving' | 'unavailable' | 'lastMovedAt'>;

/** `two-node` is two control plane nodes with fencing. Two with an arbiter are `standard`: etcd has three members. */
export type Topology = 'standard' | 'single-node' | 'two-node' | 'hosted';

export type UpdateKind = 'none' | 'install' | 'update' | 'multi-arch' | 'config-rollout';
export type Stage = 'none' | 'release' | 'operators' | 'control-plane-nodes' | 'worker-nodes';

/** What is happening and how far it has got, with no judgement of whether that is good. */
export interface Update {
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
  nodes: NodeStatus[];
  pools: PoolStatus[];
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

const MOVING_PHASES: ReadonlySet<NodePhase> = new Set(['draining', 'applying', 'rebooting', 'finishing']);

export const isMoving = ({ phase }: NodeStatus): boolean => MOVING_PHASES.has(phase);

export const isInFlight = (node: NodeStatus): boolean => isMoving(node) || node.phase === 'failed';

export const poolFor = ({ pool }: NodeStatus, { pools }: Update): PoolStatus | undefined =>
  pools.find(({ name }) => name === pool);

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
