import { readControllerLog } from '../../advice/pools';
import { defineRule } from '../../finding';
import { failedNodeFindings } from './failed-nodes';

export const nodeUncordonFailed = defineRule({
  id: 'node-uncordon-failed',
  about: 'A node waits to be uncordoned, and the machine config controller does not act.',
  find(context) {
    const { t } = context;
    return failedNodeFindings('uncordon', context, ({ nodes }) => ({
      title: t('Nothing has uncordoned {{nodes}}', { nodes }),
      detail: t('The machine config controller should have done so within 10 minutes, and is not acting.'),
      fixes: [readControllerLog(t('Check that the controller runs, and read its log'))],
    }));
  },
});
