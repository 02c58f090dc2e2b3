import { MACHINE_CONFIG } from '../cluster/run-levels';
import { sum } from '../shared/numbers';
import { groupBy } from '../shared/ordering';
import { isOutstanding } from './operators';
import { keepsVersion } from './release';
import { isRollingNodes, type OperatorStatus, type PoolStatus, type Update } from './update';

// How long each part of an update usually takes. It depends only on the cluster's shape, never on
// how this update is going, so that the percent cannot fall. docs/progress.md gives the sources.

const STANDARD = {
  /** By run level. */
  levels: { 10: 1.5, 20: 14, 25: 5.5, 26: 2, 30: 3.5, 31: 0.5, 50: 7, 51: 0.5 } as Record<number, number>,
  /** Network and DNS, before the share of each node. */
  network: 9,
  controlPlaneNode: 7.5,
  /** From the last control plane node until the version operator reports completion. */
  wrapUp: 1.5,
};

// Static pods roll once instead of three times, and the one reboot restarts the whole cluster.
const SINGLE_NODE = {
  levels: { ...STANDARD.levels, 20: 5, 25: 2 },
  network: 6,
  controlPlaneNode: 8,
  wrapUp: 2.5,
};

const usualFor = ({ topology }: Update): typeof STANDARD =>
  topology === 'single-node' ? SINGLE_NODE : STANDARD;

const NETWORK_LEVEL = 70;
const WORKER_MINUTES = 6;

export const INSTALL_MINUTES = 35;
export const OS_BUILD_MINUTES = 10;

/** Network and DNS restart a pod on every node; on large clusters they take many nodes at once. */
const networkMinutes = (update: Update): number =>
  Math.min(80, usualFor(update).network + 1.1 * update.nodes.length);

/** machine-config replaces its daemon on every node before the pools get their new target. */
const daemonMinutes = ({ nodes }: Update): number => Math.min(30, Math.max(2, nodes.length / 2 - 1));

export const wrapUpMinutes = (update: Update): number => usualFor(update).wrapUp;

export const usualNodeMinutes = (poolOrNode: { controlPlane: boolean }, update: Update): number =>
  poolOrNode.controlPlane ? usualFor(update).controlPlaneNode : WORKER_MINUTES;

/** Operators of one level run side by side, and these take the longest. */
export const operatorWeight = (name: string): number => (name === 'network' ? 4 : 1);

/** In an update to a new version. */
export const usualLevelMinutes = (level: number, update: Update): number =>
  level === NETWORK_LEVEL ? networkMinutes(update) : (usualFor(update).levels[level] ?? 0);

// With the same version no operator is awaited. A pending request is not yet the release that `change` describes.
export const levelMinutes = (level: number, update: Update): number =>
  update.stage !== 'release' && keepsVersion(update.release) ? 0 : usualLevelMinutes(level, update);

export const renderMinutes = (update: Update): number =>
  update.operators.some(({ name }) => name === MACHINE_CONFIG) ? daemonMinutes(update) : 0;

export const roundCount = (pool: PoolStatus): number => Math.ceil(pool.total / pool.maxUnavailable);

export const poolMinutes = (pool: PoolStatus, update: Update): number =>
  roundCount(pool) * usualNodeMinutes(pool, update);

/** The last run level, which waits for the control plane nodes. */
export function machineConfigMinutes(update: Update): number {
  if (update.topology === 'hosted') return 0;
  const pools = update.pools.filter((pool) => pool.controlPlane).map((pool) => poolMinutes(pool, update));
  return daemonMinutes(update) + Math.max(0, ...pools) + wrapUpMinutes(update);
}

/** An update to a new version of a cluster with this one's shape, until its control plane is done. */
export function controlPlaneMinutes(update: Update): number {
  const levels = new Set(update.operators.map(({ level }) => level));
  const present = Object.entries(usualFor(update).levels).filter(
    ([level]) => levels.size === 0 || levels.has(Number(level)),
  );
  return networkMinutes(update) + machineConfigMinutes(update) + sum(present.map(([, minutes]) => minutes));
}

/** Usual minutes of work. */
export interface Work {
  total: number;
  left: number;
}

const weights = (operators: OperatorStatus[]): number[] => operators.map(({ name }) => operatorWeight(name));

// Objects show only finished steps, so the current run level is assumed to be half-way through its next one.
function shareLeft(level: OperatorStatus[], atWork: boolean): number {
  const left = weights(level.filter(isOutstanding));
  if (left.length === 0) return 0;
  return (sum(left) - (atWork ? Math.min(...left) / 2 : 0)) / sum(weights(level));
}

/** The work that comes before the first node is updated. */
export function operatorWork(update: Update): Work {
  if (update.kind === 'config-rollout') return { total: 0, left: 0 };
  const operators = update.operators.filter(
    ({ name, notAwaited }) => name !== MACHINE_CONFIG && notAwaited !== 'overridden',
  );
  if (update.kind === 'install')
    return {
      total: INSTALL_MINUTES,
      left: INSTALL_MINUTES * (operators.length > 0 ? shareLeft(operators, false) : 1),
    };

  const currentLevel = operators.find(isOutstanding)?.level;
  const levels = [...groupBy(operators, ({ level }) => level)].map(([level, members]) => {
    const total = levelMinutes(level, update);
    return { total, left: total * shareLeft(members, level === currentLevel && update.stage !== 'release') };
  });
  const render = renderMinutes(update);
  const renderLeft = currentLevel === undefined && update.release.change === 'version' ? render / 2 : render;
  return {
    total: sum(levels.map(({ total }) => total)) + render,
    left: isRollingNodes(update) ? 0 : sum(levels.map(({ left }) => left)) + renderLeft,
  };
}

function poolWork(pool: PoolStatus, update: Update): Work {
  const wrapUp = pool.controlPlane && update.kind !== 'config-rollout' ? wrapUpMinutes(update) : 0;
  const underWay = sum(pool.nodes.map(({ reached, progress }) => (reached ? 0 : progress)));
  const share = pool.total > 0 ? 1 - (pool.done + underWay) / pool.total : 0;
  return {
    total: poolMinutes(pool, update) + wrapUp,
    left: poolMinutes(pool, update) * share + (update.release.applying ? wrapUp : 0),
  };
}

/** The share of the usual time that is behind the update. Pools roll side by side, so the longest counts. */
export function percentOf(update: Update): number {
  if (update.stage === 'none') return 100;
  if (update.stage === 'release') return 0;
  const operators = operatorWork(update);
  // A NodePool's rollout is no part of its control plane's update, and may begin at any time in it.
  const isOperatorsOnly =
    update.kind === 'install' || (update.topology === 'hosted' && update.release.applying);
  const pools = isOperatorsOnly ? [] : update.pools.map((pool) => poolWork(pool, update));
  const total = operators.total + Math.max(0, ...pools.map((pool) => pool.total));
  const left = operators.left + Math.max(0, ...pools.map((pool) => pool.left));
  return total > 0 ? Math.min(99, Math.max(0, Math.floor(100 * (1 - left / total) + 1e-9))) : 0;
}
