// How long each part of an update usually takes. It depends only on the cluster's shape, never on
// how this update is going, so that a share of it cannot fall. docs/progress.md gives the sources.
import { MACHINE_CONFIG } from '../cluster/run-levels';
import type { PoolStatus } from './pools';
import { keepsVersion } from './release';
import type { Update } from './update';

const LEVEL_MINUTES = new Map([
  [10, 1.5],
  [20, 14],
  [25, 5.5],
  [26, 2],
  [30, 3.5],
  [31, 0.5],
  [50, 7],
  [51, 0.5],
]);

const NETWORK_LEVEL = 70;

/** Network and DNS restart a pod on every node; on large clusters they take many nodes at once. */
const networkMinutes = (nodeCount: number): number => Math.min(80, 9 + 1.1 * nodeCount);

/** machine-config replaces its daemon on every node before the pools get their new target. */
const daemonMinutes = (nodeCount: number): number => Math.min(30, Math.max(2, nodeCount / 2 - 1));

/** From the last control plane node until the version operator reports completion. */
export const WRAP_UP_MINUTES = 1.5;

export const INSTALL_MINUTES = 35;

export const usualNodeMinutes = ({ controlPlane }: Pick<PoolStatus, 'controlPlane'>): number =>
  controlPlane ? 7.5 : 6;

/** Operators of one level run side by side, and these take the longest. */
export const operatorWeight = (name: string): number => (name === 'network' ? 4 : 1);

export function levelMinutes(level: number, update: Update): number {
  // With the same version no operator is awaited. A pending request is not yet the release that `change` describes.
  if (update.stage !== 'release' && keepsVersion(update.release)) return 0;
  return level === NETWORK_LEVEL ? networkMinutes(update.nodes.length) : (LEVEL_MINUTES.get(level) ?? 0);
}

export const renderMinutes = ({ operators, nodes }: Update): number =>
  operators.some(({ name }) => name === MACHINE_CONFIG) ? daemonMinutes(nodes.length) : 0;

export const poolMinutes = (pool: PoolStatus): number =>
  Math.ceil(pool.total / pool.maxUnavailable) * usualNodeMinutes(pool);

/** An update to a new version of a cluster with this one's shape, until its control plane is done. */
export function controlPlaneMinutes({ operators, nodes, pools, topology }: Update): number {
  const levels = new Set(operators.map(({ level }) => level));
  const present = [...LEVEL_MINUTES].filter(([level]) => levels.size === 0 || levels.has(level));
  const operatorMinutes = present.reduce((sum, [, minutes]) => sum + minutes, networkMinutes(nodes.length));
  if (topology === 'hosted') return operatorMinutes;
  const nodeMinutes = Math.max(0, ...pools.filter((pool) => pool.controlPlane).map(poolMinutes));
  return operatorMinutes + daemonMinutes(nodes.length) + nodeMinutes + WRAP_UP_MINUTES;
}
