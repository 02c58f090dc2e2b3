import { latest } from '../../../cluster/time';
import { isMoving } from '../../../update/nodes';
import { isApplying } from '../../../update/update';
import { nodeResource, type Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { lostNodeSteps, readyEvidence } from '../../node-advice';
import { nodesPhrase } from '../../phrases';
import { anyOf, lostAt, namesOneOf, troubleOfLostNodes } from '../../symptoms';

export const nodeNotReady: Rule = {
  id: 'node-not-ready',
  about:
    'A node that is not being updated is down. A worker is only a note, unless operators suffer from it.',
  find({ update, now, t }) {
    if (update.stage === 'release' || update.kind === 'install') return [];
    // A node with no config yet is only joining.
    const down = update.nodes.filter(
      (node) => !node.config.ready && !isMoving(node) && node.phase !== 'unmanaged' && node.config.current,
    );
    return [true, false].flatMap((controlPlane) => {
      const nodes = down.filter((node) => node.controlPlane === controlPlane);
      const [first] = nodes;
      if (!first) return [];
      const since = lostAt(nodes);
      const holds = controlPlane && isApplying(update);
      return [
        {
          severity: holds ? severityAfter(GRACE.nodeDown, latest([since, update.startedAt]), now) : 'info',
          title: t('Lost contact with {{nodes}}', { nodes: nodesPhrase(nodes, t) }),
          detail: t(
            'The update did not take it down. A node that is not ready counts against maxUnavailable, and holds up operators that run a pod on it.',
          ),
          since,
          resources: nodes.map(nodeResource),
          steps: lostNodeSteps(first, controlPlane, t),
          evidence: nodes.slice(0, 3).map(readyEvidence),
          explains: anyOf(
            troubleOfLostNodes(nodes, update),
            (other) => other.rule === 'daemonset-not-rolling-out' && namesOneOf(nodes)(other),
          ),
        },
      ];
    });
  },
};
