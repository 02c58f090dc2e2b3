import { consolePath } from '../../../cluster/console-paths';
import { customPoolsOf } from '../../../cluster/pool-membership';
import { nodeResource, poolResource } from '../../../cluster/resource';
import { groupBy } from '../../../shared/ordering';
import { isWithoutPool } from '../../../update/finish';
import { ocOn } from '../../advice/commands';
import { defineRule, type Draft } from '../../finding';
import { shortListOf } from '../../phrases';

export const nodeInTwoPools = defineRule({
  id: 'node-in-two-pools',
  about: 'A node matches more than one custom pool, or no pool at all, so no pool updates it or counts it.',
  find({ update, t }) {
    const pools = update.pools.map(({ pool }) => pool);
    const orphans = update.nodes.filter((node) => isWithoutPool(node, update));
    const groups = groupBy(orphans, ({ node }) =>
      customPoolsOf(node, pools)
        .map(({ metadata }) => metadata.name)
        .join(', '),
    );
    return [...groups].flatMap(([names, nodes]): Draft[] => {
      const first = nodeResource(nodes[0]);
      return [
        {
          severity: 'warning',
          advisory: true,
          title: t('No MachineConfigPool will update {{nodes}}', { nodes: shortListOf(nodes, t) }),
          detail: names
            ? t(
                'More than one custom MachineConfigPool matches: {{names}}. The Machine Config Operator leaves such a node on its old version, and says so only in its log.',
                { names },
              )
            : t('No MachineConfigPool that was read selects its labels, so it stays on its version.'),
          resources: [
            ...nodes.map(nodeResource),
            ...names
              .split(', ')
              .filter(Boolean)
              .map((name) => poolResource({ name })),
          ],
          steps: [
            {
              text: t("Look at the node's labels"),
              url: consolePath(first),
              command: ocOn('get', first, '--show-labels'),
            },
            {
              action: 'change-configuration',
              setting: 'nodes',
              text: names
                ? t(
                    'Remove role labels until one custom MachineConfigPool matches. The node then drains and reboots.',
                  )
                : t('Give it the role label of one MachineConfigPool. The node then drains and reboots.'),
            },
          ],
        },
      ];
    });
  },
});
