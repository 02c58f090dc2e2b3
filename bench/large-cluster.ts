import type { ClusterSpec } from '../standalone/simulator/spec';
import type { Simulation } from '../standalone/simulator/simulate';

const MASTERS = 3;
/** By then some workers are done, and the rest no longer move in step. */
const ROLLING_MINUTES = 30;

export const largeCluster = (nodes: number): ClusterSpec => ({
  seed: 1,
  pools: [{ name: 'worker', nodes: nodes - MASTERS, maxUnavailable: '10%' }],
  paddedNodes: true,
});

/** A minute in the middle of the workers' update. */
export const midRollout = ({ milestones }: Simulation): number =>
  (milestones.poolsTargeted ?? 0) + ROLLING_MINUTES;

export const nodesText = (nodes: number): string => `${nodes.toLocaleString('en')} nodes`;
