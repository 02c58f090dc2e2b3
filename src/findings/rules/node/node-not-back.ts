import { conditionIf } from '../../../cluster/conditions';
import { sentences } from '../../../cluster/format';
import { nodeResource } from '../../../cluster/resource';
import { latest } from '../../../cluster/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { downNodeSteps, readyEvidence } from '../../advice/nodes';
import { affectedByDownNodes, affectedByStuckNodes } from '../../affected';
import { type Context, defineRule, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { downSince } from '../../node-outages';
import { nodesPhrase } from '../../phrases';

function severityOf({ config, pool }: NodeStatus, { update, now }: Context): Severity {
  const poolStart = update.pools.find(({ name }) => name === pool)?.startedAt;
  // No reboot is due before the drain ends.
  const grace = config.step === 'draining' ? GRACE.drain : GRACE.nodeDown;
  return severityAfter(grace, latest([config.readyChangedAt, poolStart]), now);
}

/** Ready=False comes from a kubelet that runs; Unknown from one that is silent. */
const isReporting = ({ node }: NodeStatus): boolean => conditionIf(node, 'Ready', 'False') !== undefined;

function titleOf(nodes: readonly NodeStatus[], { t }: Context): string {
  const phrase = { nodes: nodesPhrase(nodes, t) };
  if (nodes.every(({ phase }) => phase === 'draining'))
    return t('Lost contact with {{nodes}} during the drain', phrase);
  return nodes.every(isReporting)
    ? t('The kubelet on {{nodes}} has not been ready since the reboot', phrase)
    : t('No sign of {{nodes}} since the reboot', phrase);
}

export const nodeNotBack = defineRule({
  id: 'node-not-back',
  about:
    'A node went down during its own update and has not returned. The cluster waits for it with no time limit.',
  find(context) {
    const { update, t } = context;
    const nodes = update.nodes.filter(
      (node) => isMoving(node) && !node.config.ready && severityOf(node, context) !== 'info',
    );
    const [first] = nodes;
    if (!first) return [];
    const controlPlane = nodes.some((node) => node.controlPlane);
    return [
      {
        severity: gravest(nodes.map((node) => severityOf(node, context))),
        title: titleOf(nodes, context),
        detail: sentences(
          t('The pool waits for a node to be ready again with no time limit, and reports nothing meanwhile.'),
          controlPlane && t('Until then the control plane is short of a node.'),
        ),
        since: downSince(nodes),
        resources: nodes.map(nodeResource),
        steps: downNodeSteps(first, controlPlane, t),
        evidence: nodes.slice(0, 3).map(readyEvidence),
        affects: [...affectedByDownNodes(nodes, context), ...affectedByStuckNodes(nodes, update)],
      },
    ];
  },
});
