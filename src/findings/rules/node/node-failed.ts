import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeFailed = defineRule({
  id: 'node-failed',
  about: "A node has failed for a reason that no other rule knows. It is shown in the node's own words.",
  find(context) {
    const { t } = context;
    return failedNodeFindings('other', context, ({ nodes, first }) => ({
      title: t('The update failed on {{nodes}}', { nodes }),
      detail: first.config.reason
        ? t('It says: {{words}}', { words: first.config.reason })
        : t('The node gives no reason.'),
      fixes: [
        {
          text: t(
            'Fix what the log names. If it points to nothing that you changed, open a support case with a must-gather.',
          ),
        },
      ],
    }));
  },
});
