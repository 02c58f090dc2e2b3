import { listConfigs } from '../../advice/pools';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeConfigUnreconcilable = defineRule({
  id: 'node-config-unreconcilable',
  about: 'A MachineConfig holds a change that cannot be applied to a running node.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('unreconcilable', context, ({ count, nodes }) => ({
      title: t('A MachineConfig cannot be applied to nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'A MachineConfig cannot be applied to node {{nodes}}',
      }),
      detail: t('It holds a change that a running node cannot take.'),
      fixes: [
        {
          action: 'change-configuration',
          setting: 'nodes',
          ...listConfigs(t('Find the MachineConfig that made the change, and revert it')),
        },
      ],
    }));
  },
});
