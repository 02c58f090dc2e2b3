import { changedAt } from '../../../cluster/conditions';
import { nodesCalledNotReady } from '../../../cluster/messages/progress';
import { nodeResource, operatorResource } from '../../../cluster/resource';
import { compareNames, unique } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { restartMachine, silentNodeSteps } from '../../advice/nodes';
import { lookAt } from '../../advice/operators';
import { defineRule } from '../../finding';
import { operatorsMissing } from '../../node-outages';
import { troubleSeverity } from '../../operator-health';
import { listOf, shortListOf } from '../../phrases';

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
        title: t('Control plane nodes {{nodes}} are likely down', {
          count: nodes.length,
          nodes: shortListOf(nodes, t),
          defaultValue_one: 'Control plane node {{nodes}} is likely down',
        }),
        detail: t(
          'The nodes could not be read. These cluster Operators report that one is not ready: {{names}}.',
          {
            names: listOf(reporters, t),
          },
        ),
        since,
        resources: [...nodes.map(nodeResource), ...missing.map(operatorResource)],
        steps: [lookAt(nodeResource(first), t), ...silentNodeSteps(t), restartMachine(first.name, t)],
        affects: missing.map(operatorResource),
      },
    ];
  },
});
