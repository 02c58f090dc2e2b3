import { nodeFailureIn, type NodeFailureType } from '../../../cluster/messages/node-failure';
import { nodeResource } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { groupBy, unique } from '../../../shared/ordering';
import { earliest, latest, type Time } from '../../../shared/time';
import { hasTimedOut } from '../../../update/draining';
import { failedAt } from '../../../update/node-steps';
import type { NodeStatus } from '../../../update/nodes';
import { errorAdvice } from '../../advice/errors';
import { readDaemonLog } from '../../advice/nodes';
import { isPoolAwaited, poolFaultSeverity } from '../../advice/pools';
import { affectedByStuckNodes } from '../../affected';
import type { Context, Draft, Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';

/** Further causes of one type share a finding. */
const MAX_CAUSES = 5;

/** Nodes that failed in the same way. */
export interface FailedGroup {
  count: number;
  /** Their names, for a title. */
  nodes: string;
  /** The one that commands name. */
  first: NodeStatus;
  subject: string | undefined;
}

export interface FailureWords {
  title: string;
  detail?: string;
  /** Before the steps of any error. */
  first?: Step;
  /** For an error that no family knows. */
  fixes: Step[];
  /** After the steps of any error, where the daemon does not try again by itself. */
  last?: Step;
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
    // The steps are for one node, so they are for the one that needs most care.
    const { node: first, subject, error } = group.find(({ node }) => node.controlPlane) ?? group[0];
    // The pool's condition may date from another node's failure, and no node fails before its own drain.
    const notBefore = earliest(nodes.map((node) => latest([failureTime(node), node.config.cordonedAt])));
    const since = failureTime(first) && notBefore;
    const isAwaited = nodes.some(({ pool }) =>
      isPoolAwaited(
        update.pools.find(({ name }) => name === pool),
        update,
      ),
    );
    const { title, detail, fixes, ...around } = words({
      count: nodes.length,
      nodes: shortListOf(nodes, t),
      first,
      subject,
    });
    const image = type === 'os-update' ? subject : undefined;
    const advice = errorAdvice(error, { node: first.name, image }, t);
    const { reason } = first.config;
    // Only the error itself names the package, or says how the download broke off.
    const isQuoted = !error || error.family === 'package-conflict' || error.family === 'pull-hangs';
    return {
      ...poolFaultSeverity(
        isAwaited ? severityAfter(GRACE.failedNode, notBefore, now, 'danger') : 'info',
        update,
      ),
      title,
      detail: sentences(
        detail,
        advice?.meaning,
        isQuoted && reason && t('The message is: {{words}}', { words: reason }),
      ),
      since,
      resources: nodes.map(nodeResource),
      steps: [readDaemonLog(first, context), around.first, ...(advice?.steps ?? fixes), around.last]
        .filter((step) => step !== undefined)
        .map((step) => (step.action ? { ...step, node: first.name } : step)),
      evidence: nodes.slice(0, 3).map(({ name, config }) => `${name}: ${config.reason}`),
      affects: affectedByStuckNodes(nodes, update),
    };
  });
}
