import { fixWhatLogNames } from '../../advice/support';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeFailed = defineRule({
  id: 'node-failed',
  about:
    "A node has failed for a reason that no other rule knows. A known error gets its own steps, and any other is shown in the node's own words.",
  find(context) {
    const { t } = context;
    return failedNodeFindings('other', context, ({ count, nodes }) => ({
      title: t('The update failed on nodes {{nodes}}', {
        count,
        nodes,
        defaultValue_one: 'The update failed on node {{nodes}}',
      }),
      fixes: [{ action: 'repair-host', ...fixWhatLogNames(t) }],
    }));
  },
});
