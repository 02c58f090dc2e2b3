import { isWorking, type NodeConfig, nodeConfig, type NodeStep } from '../cluster/node-config';
import type { MachineConfigPool, Node } from '../cluster/objects';
import { isControlPlaneNode, isControlPlanePool, isWindowsNode } from '../cluster/pool-membership';
import { ifAfter, latest, type Time } from '../shared/time';
import { type RenderedConfigs, targetOf } from './rendered-configs';
import type { Topology } from './topology';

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

/** What is being rolled out: the accepted release, a change of config alone, or a release still to be accepted. */
export type Goal = 'release' | 'config' | 'request';

export interface NodeContext {
  goal: Goal;
  topology: Topology;
  configs: RenderedConfigs;
  poolsKnown: boolean;
  pool: MachineConfigPool | undefined;
  poolTargeted: boolean;
  poolStartedAt: Time;
  poolFinishedAt: Time;
  /** With on-cluster layering, the image that the pool's nodes must boot. */
  poolImage: string | undefined;
}

const MOVING_PHASES: ReadonlySet<NodePhase> = new Set(['draining', 'applying', 'rebooting', 'finishing']);

export const isMoving = ({ phase }: NodeStatus): boolean => MOVING_PHASES.has(phase);

/** Its pool counts it against `maxUnavailable`. */
export const isUnavailable = ({ config }: NodeStatus): boolean =>
  !config.ready || config.cordoned || config.pressure !== undefined || config.step !== 'settled';

/** How much of `maxUnavailable` it uses. A failed node counts once, and again if it is cordoned or not ready. */
export function unavailableCount(node: NodeStatus): number {
  const { failed, cordoned, ready } = node.config;
  return failed ? 1 + Number(cordoned || !ready) : Number(isUnavailable(node));
}

/** The controller never picks an unavailable node, whatever `maxUnavailable` is. */
export const isSkipped = (node: NodeStatus): boolean => node.phase === 'waiting' && isUnavailable(node);

// One share for every step after the drain: the annotations of a node that is back from its
// reboot read "applying" again for a moment, and progress must not fall with them.
export const SHARE_AFTER_DRAIN = 0.5;

function stepPhase(step: Exclude<NodeStep, 'settled'>, node: Node, topology: Topology): NodePhase {
  if (step !== 'starting') return step;
  // A single node is never drained, and clusters before 4.11 do not record the drain.
  return topology === 'single-node' || (isWorking(node) && !nodeConfig(node).ready) ? 'applying' : 'draining';
}

function phaseOf(
  node: Node,
  context: NodeContext,
  onTarget: boolean,
  reached: boolean | undefined,
): NodePhase {
  const { step, failed, current, desired } = nodeConfig(node);
  const { pool, poolsKnown, topology } = context;
  if (topology === 'hosted' || isWindowsNode(node) || (poolsKnown && !pool)) return 'unmanaged';
  if (failed) return 'failed';
  if (step !== 'settled') return stepPhase(step, node, topology);
  if ((!current && !desired) || reached === undefined) return 'unknown';
  if (reached && (onTarget || !pool)) return 'done';
  if (!pool) return 'unknown';
  return pool.spec?.paused ? 'paused' : 'waiting';
}

function phaseStart(phase: NodePhase, config: NodeConfig, poolStartedAt: Time): Time {
  // A cordon from before the pool started is an admin's, and says nothing about the drain.
  if (phase === 'draining') return config.cordonedAt && latest([config.cordonedAt, poolStartedAt]);
  if (phase === 'rebooting') return config.ready ? undefined : config.readyChangedAt;
  if (phase === 'finishing' || phase === 'done')
    return config.ready ? ifAfter(config.readyChangedAt, poolStartedAt) : undefined;
  return undefined;
}

export function nodeStatus(node: Node, context: NodeContext): NodeStatus {
  const { goal, configs, pool, poolImage, poolTargeted } = context;
  const config = nodeConfig(node);
  const onTarget =
    config.current === (targetOf(pool) ?? config.desired) &&
    (!poolImage || config.currentImage === poolImage);
  const reached = {
    release: () => configs.isNodeNew(node, pool),
    config: () => onTarget && config.desired === config.current,
    request: () => false,
  }[goal]();
  const phase = phaseOf(node, context, onTarget, reached);

  const drained =
    context.topology === 'single-node' || (config.step !== 'starting' && config.step !== 'draining');
  const movesToNew =
    poolTargeted && (config.desired === targetOf(pool) || configs.isNew(config.desired) === true);
  const underWay = movesToNew && drained && config.step !== 'settled' ? SHARE_AFTER_DRAIN : 0;
  return {
    name: node.metadata.name,
    node,
    config,
    pool: pool?.metadata.name,
    controlPlane: pool ? isControlPlanePool(pool) : isControlPlaneNode(node),
    phase,
    since: phaseStart(phase, config, context.poolStartedAt),
    version: configs.versionOf(config.current),
    reached: reached === true,
    progress: reached ? 1 : underWay,
  };
}
