// Operators seldom name the node that they miss, so their wording has to tell.
import type { Condition } from '../objects';

const wordsOf = ({ reason = '', message = '' }: Condition): string => `${reason} ${message}`;

const MISSING_NODE = {
  'every-node': /DaemonSet|RolloutHung/i,
  'control-plane': /NodeController|quorum|member|instances are unavailable|RequiredPools/i,
  'any-node': /\bnodes?\b|replica|UnavailablePod|DNSDegraded/i,
};

/** The nodes that the Operator seems to need, if it describes a missing one. */
export const nodesNeededBy = (condition: Condition): string | undefined =>
  Object.entries(MISSING_NODE).find(([, pattern]) => pattern.test(wordsOf(condition)))?.[0];

/** dns counts the pods of its DaemonSets without saying that they are such. */
export const awaitsDaemonSet = (message: string): boolean =>
  /DaemonSet|(DNS|node-resolver) pods, want/i.test(message);

export const isAboutRoutes = (condition: Condition): boolean =>
  /RouteHealth|RouteEndpoint|IngressState/.test(wordsOf(condition));
