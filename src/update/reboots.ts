// A node records no update, but its Ready condition tells when it last came back.
import { ascending } from '../shared/numbers';
import type { NodeStatus } from './nodes';
import type { PoolStatus } from './pools';

/** The hour after which a drain times out, and the rest of a node's turn. */
export const MAX_NODE_MINUTES = 75;

export interface Reboot {
  node: NodeStatus;
  /** When it was Ready again. */
  at: number;
}

/** Earliest first. */
export const rebootsSince = ({ nodes }: PoolStatus, start: number): Reboot[] =>
  nodes
    .filter(({ config }) => config.ready && (config.readyChangedAt ?? 0) >= start)
    .map((node) => ({ node, at: node.config.readyChangedAt ?? 0 }))
    .sort((a, b) => a.at - b.at);

/** The times alone, which sort many times faster. */
export const rebootTimesSince = (nodes: readonly NodeStatus[], start: number): number[] =>
  ascending(
    nodes.map(({ config }) => (config.ready ? (config.readyChangedAt ?? 0) : -1)).filter((at) => at >= start),
  );

/** No node of a layered pool starts before its image is built. */
export const firstTurnAt = ({ build }: PoolStatus, start: number): number =>
  Math.max(start, (build?.state === 'built' ? build.since : undefined) ?? 0);
