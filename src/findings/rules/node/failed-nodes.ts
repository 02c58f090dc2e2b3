import { nodeFailureIn, type NodeFailureType } from '../../../cluster/messages/node-failure';
import { groupBy, unique } from '../../../cluster/ordering';
import { nodeResource } from '../../../cluster/resource';
import { earliest, latest, type Time } from '../../../cluster/time';
import { hasTimedOut } from '../../../update/draining';
import { failedAt } from '../../../update/node-steps';
import type { NodeStatus } from '../../../update/nodes';
import { readDaemonLog } from '../../advice/nodes';
import { isPoolAwaited, poolFaultSeverity } from '../../advice/pools';
import { affectedByStuckNodes } from '../../affected';
import type { Context, Draft, Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase } from '../../phrases';

/** Further causes of one type share a finding. */
const MAX_CAUSES = 5;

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

/** One finding for all the nodes whose reason is of that type and has the same cause. */
export function failedNodeFindings(
  type: NodeFailureType,
  context: Context,
  words: (group: FailedGroup) => FailureWords,
): Draft[] {
  const { update, evidence, now, t } = context;
  if (update.stage === 'release') return [];
  const failures = update.nodes
    .filter((node) => node.phase === 'failed' && !hasTimedOut(node))
    .map((node) => ({ node, ...nodeFailureIn(node.config.reason, node.name) }))
    .filter((failure) => failure.type === type);
  const failureTime = (node: NodeStatus): Time =>
    failedAt(node, update, evidence.nodes.get(node.name)?.records);
  const causes = unique(failures.map(({ cause }) => cause)).slice(0, MAX_CAUSES);
  return [...groupBy(failures, ({ cause }) => causes.indexOf(cause)).values()].map((group) => {
    const nodes = group.map(({ node }) => node);
    const [{ node: first, subject }] = group;
    // The pool's condition may date from another node's failure, and no node fails before its own drain.
    const notBefore = earliest(nodes.map((node) => latest([failureTime(node), node.config.cordonedAt])));
    const since = failureTime(first) && notBefore;
    const isAwaited = nodes.some(({ pool }) =>
      isPoolAwaited(
        update.pools.find(({ name }) => name === pool),
        update,
      ),
    );
    const { title, detail, fixes } = words({ nodes: nodesPhrase(nodes, t), first, subject });
    return {
      ...poolFaultSeverity(
        isAwaited ? severityAfter(GRACE.failedNode, notBefore, now, 'danger') : 'info',
        update,
      ),
      title,
      detail,
      since,
      resources: nodes.map(nodeResource),
      steps: [readDaemonLog(first, context), ...fixes],
      evidence: nodes.slice(0, 3).map(({ name, config }) => `${name}: ${config.reason}`),
      affects: affectedByStuckNodes(nodes, update),
    };
  });
}
