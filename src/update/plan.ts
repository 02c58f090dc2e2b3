// How long each part of an update usually takes. It depends only on the cluster's shape, never on
// how this update is going, so that the percent cannot fall. docs/progress.md gives the sources.
import { MACHINE_CONFIG } from '../cluster/run-levels';
import { sum } from '../shared/numbers';
import type { PoolStatus } from './pools';
import { keepsVersion } from './release';
import type { Update } from './update';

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
