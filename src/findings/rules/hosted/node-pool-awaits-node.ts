import { nodeResource } from '../../../cluster/resource';
import { defineRule } from '../../finding';
import { lookAtHost } from '../../hosted';

const MAX_NODES_LISTED = 10;

export const nodePoolAwaitsNode = defineRule({
  id: 'node-pool-awaits-node',
  about:
    "A hosted cluster's nodes are marked for replacement and no new one has joined. Nothing in the cluster dates that wait.",
  find: ({ update, t }) =>
    update.pools
      .filter(
        ({ nodePool, startedAt, nodes }) =>
          nodePool === 'Replace' && !startedAt && nodes.every(({ phase }) => phase === 'waiting'),
      )
      .map(({ name, nodes }) => ({
        severity: 'info',
        inconclusive: true,
        title: t('NodePool {{name}} is waiting for its first new node', { name }),
        detail: t(
          'Its nodes are marked for replacement. A new node usually joins within minutes, but this cluster does not record how long it has waited.',
        ),
        resources: nodes.slice(0, MAX_NODES_LISTED).map(nodeResource),
        steps: [lookAtHost('NodePool', t)],
      })),
});
