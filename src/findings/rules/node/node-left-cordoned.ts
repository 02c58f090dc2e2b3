import { nodeResource } from '../../../cluster/resource';
import { earliest } from '../../../shared/time';
import { isLeftCordoned } from '../../../update/health';
import { isAtRest } from '../../../update/update';
import { defineRule, type Draft } from '../../finding';
import { unavailableNodeSteps } from '../../max-unavailable';
import { listOf } from '../../phrases';

export const nodeLeftCordoned = defineRule({
  id: 'node-left-cordoned',
  about: 'A node has its update, and is cordoned though it was not before the update.',
  find(context) {
    const { update, now, t } = context;
    if (!isAtRest(update)) return [];
    return update.pools.flatMap((pool): Draft[] => {
      const nodes = pool.nodes.filter(
        (node) => !pool.unfinished && node.config.ready && isLeftCordoned(node, update, now),
      );
      if (nodes.length === 0) return [];
      return [
        {
          severity: 'info',
          title: t('Nodes {{names}} are cordoned', {
            count: nodes.length,
            names: listOf(nodes, t),
            defaultValue_one: 'Node {{names}} is cordoned',
          }),
          detail: t('The cordon is from after the update began, and the update will not lift it.'),
          since: earliest(nodes.map(({ config }) => config.cordonedAt)),
          resources: nodes.map(nodeResource),
          steps: unavailableNodeSteps(pool, nodes, context),
        },
      ];
    });
  },
});
