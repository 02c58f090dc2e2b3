// A node records no update, but its Ready condition tells when it last came back.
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
    .flatMap((node) => {
      const { ready, readyChangedAt: at = 0 } = node.config;
      return ready && at >= start ? [{ node, at }] : [];
    })
    .sort((a, b) => a.at - b.at);

/** No node of a layered pool starts before its image is built. */
export const firstTurnAt = ({ build }: PoolStatus, start: number): number =>
  Math.max(start, (build?.state === 'built' ? build.since : undefined) ?? 0);
