import { type NodeFailureType, nodeFailureIn } from '../cluster/node-failure';
import { groupBy } from '../cluster/ordering';
import { earliest } from '../cluster/time';
import { failedAt } from '../update/node-steps';
import type { NodeStatus } from '../update/nodes';
import { type Context, type Draft, nodeResource, type Step } from './finding';
import { GRACE, severityAfter } from './grace';
import { readDaemonLog } from './node-advice';
import { nodesPhrase } from './phrases';
import { isPoolAwaited, poolFaultSeverity } from './pool-advice';
import { troubleOfNodes } from './symptoms';
import { hasTimedOut } from './unexplained-drain';

/** Nodes that failed in the same way. */
export interface FailedGroup {
  /** "node worker-1" or "7 nodes". */
  nodes: string;
  /** The one that commands name. */
  first: NodeStatus;
  subject: string | undefined;
}

export interface FailureWords {
  title: string;
  detail: string;
  fixes: Step[];
}

/** One finding for all the nodes whose reason is of that type and names the same file or image. */
export function failedNodeFindings(
  type: NodeFailureType,
  context: Context,
  words: (group: FailedGroup) => FailureWords,
): Draft[] {
  const { update, snapshot, now, t } = context;
  if (update.stage === 'release') return [];
  const failed = update.nodes
    .filter((node) => node.phase === 'failed' && !hasTimedOut({ node }))
    .map((node) => ({ node, ...nodeFailureIn(node.config.reason) }));
  return [
    ...groupBy(
      failed.filter((failure) => failure.type === type),
      ({ subject }) => subject,
    ),
  ].map(([subject, group]) => {
    const nodes = group.map(({ node }) => node);
    const [{ node: first }] = group;
    const since = earliest(nodes.map((node) => failedAt(node, update, snapshot)));
    const isAwaited = nodes.some(({ pool }) =>
      isPoolAwaited(
        update.pools.find(({ name }) => name === pool),
        update,
      ),
    );
    const { title, detail, fixes } = words({ nodes: nodesPhrase(nodes, t), first, subject });
    return {
      ...poolFaultSeverity(
        isAwaited ? severityAfter(GRACE.failedNode, since, now, 'danger') : 'info',
        update,
      ),
      title,
      detail,
      since,
      resources: nodes.map(nodeResource),
      steps: [readDaemonLog(first, context), ...fixes],
      evidence: nodes.slice(0, 3).map(({ name, config }) => `${name}: ${config.reason}`),
      explains: troubleOfNodes(nodes),
    };
  });
}
