import { changedAt } from '../../../cluster/conditions';
import { nodesCalledNotReady } from '../../../cluster/messages/progress';
import { compareNames, unique } from '../../../cluster/ordering';
import { nodeResource, operatorResource } from '../../../cluster/resource';
import { earliest } from '../../../cluster/time';
import { lostNodeSteps } from '../../advice/nodes';
import type { Rule } from '../../finding';
import { operatorsHurtBy } from '../../node-loss';
import { troubleSeverity } from '../../operator-trouble';
import { nameList, nodesPhrase } from '../../phrases';
import { troubleOfOperators } from '../../symptoms';

export const nodeReportedDown: Rule = {
  id: 'node-reported-down',
  about: 'Operators blame a control plane node that is not among the nodes that can be read.',
  find(context) {
    const { update, t } = context;
    // The node may be on a page that has yet to arrive.
    if (update.nodesState === 'partial') return [];
    const isUnseen = (name: string): boolean => !update.nodes.some((node) => node.name === name);
    const witnesses = update.operators.filter(
      (status) =>
        nodesCalledNotReady(status.trouble?.message).some(isUnseen) &&
        troubleSeverity(status, context) !== 'info',
    );
    const names = unique(witnesses.flatMap(({ trouble }) => nodesCalledNotReady(trouble?.message))).filter(
      isUnseen,
    );
    const nodes = names.sort(compareNames).map((name) => ({ name }));
    const [first] = nodes;
    if (!first) return [];
    const since = earliest(witnesses.map(({ trouble }) => changedAt(trouble)));
    const hurt = operatorsHurtBy(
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
            names: nameList(
              witnesses.map(({ name }) => name),
              t,
            ),
          },
        ),
        since,
        resources: [...nodes.map(nodeResource), ...hurt.map((name) => operatorResource({ name }))],
        steps: lostNodeSteps(first, true, t),
        explains: troubleOfOperators(hurt),
      },
    ];
  },
};
