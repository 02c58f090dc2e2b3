import { hasTimedOut } from '../../../update/draining';
import { poolFaultSeverity } from '../../advice/pools';
import { defineRule } from '../../finding';
import { shortListOf } from '../../phrases';
import { nodesOf } from './blocked-drain';
import { byLikelyCause, unexplainedDrains } from './unexplained-drain';

export const drainTimedOut = defineRule({
  id: 'drain-timed-out',
  about: 'Nodes have failed because their drain ran for an hour.',
  find(context) {
    const { update, t } = context;
    if (update.stage === 'release') return [];
    const lead = t(
      'Pods did not leave within an hour. The node is marked as degraded, and the drain keeps retrying.',
    );
    return byLikelyCause(context.evidence.drains.filter(({ node }) => hasTimedOut(node))).map((drains) => ({
      ...poolFaultSeverity('danger', update),
      title: t('The drain of {{nodes}} has timed out', { nodes: shortListOf(nodesOf(drains), t) }),
      ...unexplainedDrains(drains, lead, context),
    }));
  },
});
