import { consolePath } from '../../../cluster/console-paths';
import { groupBy } from '../../../cluster/ordering';
import { customPoolsOf } from '../../../cluster/pool-membership';
import { nodeResource, poolResource } from '../../../cluster/resource';
import type { Update } from '../../../update/update';
import { ocOn } from '../../advice/commands';
import { defineRule, type Draft } from '../../finding';
import { shortListOf } from '../../phrases';

/** The update has ended without a node, which is then still a finding about that update. */
export const hasLeftNodeBehind = ({ nodes, release }: Update): boolean =>
  nodes.some(({ phase, version }) => phase === 'unmanaged' && version && version !== release.version);

export const nodeInTwoPools = defineRule({
  id: 'node-in-two-pools',
  about: 'A node matches more than one custom pool, so no pool updates it or counts it.',
  find({ update, t }) {
    const pools = update.pools.map(({ pool }) => pool);
    const orphans = update.nodes.filter(({ phase }) => phase === 'unmanaged');
    const groups = groupBy(orphans, ({ node }) =>
      customPoolsOf(node, pools)
        .map(({ metadata }) => metadata.name)
        .join(', '),
    );
    return [...groups].flatMap(([names, nodes]): Draft[] => {
      if (!names.includes(', ')) return [];
      const first = nodeResource(nodes[0]);
      return [
        {
          severity: 'warning',
          advisory: true,
          title: t('No MachineConfigPool will update {{nodes}}', { nodes: shortListOf(nodes, t) }),
          detail: t(
            'More than one custom MachineConfigPool matches: {{names}}. The Machine Config Operator leaves such a node on its old version, and says so only in its log.',
            { names },
          ),
          resources: [...nodes.map(nodeResource), ...names.split(', ').map((name) => poolResource({ name }))],
          steps: [
            {
              text: t("Look at the node's labels"),
              url: consolePath(first),
              command: ocOn('get', first, '--show-labels'),
            },
            {
              action: 'change-configuration',
              setting: 'nodes',
              text: t(
                'Remove role labels until one custom MachineConfigPool matches. The node then drains and reboots.',
              ),
            },
          ],
        },
      ];
    });
  },
});
