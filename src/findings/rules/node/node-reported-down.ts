import { changedAt } from '../../../cluster/conditions';
import { nodesCalledNotReady } from '../../../cluster/messages/progress';
import { compareNames, unique } from '../../../cluster/ordering';
import { nodeResource, operatorResource } from '../../../cluster/resource';
import { earliest } from '../../../cluster/time';
import { downNodeSteps } from '../../advice/nodes';
import { defineRule } from '../../finding';
import { operatorsMissing } from '../../node-outages';
import { troubleSeverity } from '../../operator-health';
import { listOf, nodesPhrase } from '../../phrases';

export const nodeReportedDown = defineRule({
  id: 'node-reported-down',
  about: 'Operators blame a control plane node that is not among the nodes that can be read.',
  find(context) {
    const { update, t } = context;
    // The node may be on a page that has yet to arrive.
    if (update.nodesState === 'partial') return [];
    const isUnseen = (name: string): boolean => !update.nodes.some((node) => node.name === name);
    const reporters = update.operators.filter(
      (status) =>
        nodesCalledNotReady(status.trouble?.message).some(isUnseen) &&
        troubleSeverity(status, context) !== 'info',
    );
    const names = unique(reporters.flatMap(({ trouble }) => nodesCalledNotReady(trouble?.message))).filter(
      isUnseen,
    );
    const nodes = names.sort(compareNames).map((name) => ({ name }));
    const [first] = nodes;
    if (!first) return [];
    const since = earliest(reporters.map(({ trouble }) => changedAt(trouble)));
    const missing = operatorsMissing(
      nodes.map(({ name }) => ({ name, controlPlane: true, at: since })),
      update,
    );
    return [
      {
        severity: 'warning',
        title: t('The control plane has likely lost {{nodes}}', { nodes: nodesPhrase(nodes, t) }),
        detail: t(
          'It is called not ready by {{names}}. The node itself could not be read, so nothing confirms that.',
          {
            names: listOf(reporters, t),
          },
        ),
        since,
        resources: [...nodes.map(nodeResource), ...missing.map(operatorResource)],
        steps: downNodeSteps(first, true, t),
        affects: missing.map(operatorResource),
      },
    ];
  },
});
