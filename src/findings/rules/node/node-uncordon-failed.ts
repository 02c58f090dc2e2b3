import { readControllerLog } from '../../advice/pools';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeUncordonFailed = defineRule({
  id: 'node-uncordon-failed',
  about: 'A node waits to be uncordoned, and the machine config controller does not act.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('uncordon', context, ({ count, nodes }) => ({
      title: t('Nodes {{nodes}} were not uncordoned', {
        count,
        nodes,
        defaultValue_one: 'Node {{nodes}} was not uncordoned',
      }),
      detail: t('The machine config controller should uncordon a node within 10 minutes, and is not acting.'),
      fixes: [readControllerLog(t('Check that the controller runs, and read its log'))],
    }));
  },
});
