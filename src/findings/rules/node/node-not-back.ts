import { latest } from '../../../cluster/time';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { type Context, gravest, nodeResource, type Rule, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { lostNodeSteps, readyEvidence } from '../../node-advice';
import { nodesPhrase, sentences } from '../../phrases';
import { anyOf, lostAt, troubleOfLostNodes, troubleOfNodes } from '../../symptoms';

function severityOf({ config, pool }: NodeStatus, { update, now }: Context): Severity {
  const poolStart = update.pools.find(({ name }) => name === pool)?.startedAt;
  return severityAfter(GRACE.nodeDown, latest([config.readyChangedAt, poolStart]), now);
}

export const nodeNotBack: Rule = {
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
    const phrase = { nodes: nodesPhrase(nodes, t) };
    const controlPlane = nodes.some((node) => node.controlPlane);
    return [
      {
        severity: gravest(nodes.map((node) => severityOf(node, context))),
        title: nodes.every(({ phase }) => phase === 'draining')
          ? t('Lost contact with {{nodes}} during the drain', phrase)
          : t('No sign of {{nodes}} since the reboot', phrase),
        detail: sentences(
          t('The kubelet has not reported ready, and the pool waits for it with no time limit.'),
          controlPlane && t('The control plane is running one node short.'),
        ),
        since: lostAt(nodes),
        resources: nodes.map(nodeResource),
        steps: lostNodeSteps(first, controlPlane, t),
        evidence: nodes.slice(0, 3).map(readyEvidence),
        explains: anyOf(troubleOfLostNodes(nodes, update), troubleOfNodes(nodes)),
        excuses: true,
      },
    ];
  },
};
