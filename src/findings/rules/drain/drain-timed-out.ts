import { drainOf } from '../../drains';
import type { Rule } from '../../finding';
import { nodesPhrase } from '../../phrases';
import { poolFaultSeverity } from '../../pool-advice';
import { hasTimedOut, unexplainedDrains } from '../../unexplained-drain';

export const drainTimedOut: Rule = {
  id: 'drain-timed-out',
  about: 'Nodes have failed because their drain ran for an hour.',
  find(context) {
    const { update, t } = context;
    const nodes = update.nodes.filter((node) => node.phase === 'failed' && hasTimedOut({ node }));
    if (nodes.length === 0 || update.stage === 'release') return [];
    const lead = t(
      'Pods would not leave for over an hour, and the pool counts each such node twice against maxUnavailable.',
    );
    return [
      {
        ...poolFaultSeverity('danger', update),
        title: t('The drain of {{nodes}} has timed out', { nodes: nodesPhrase(nodes, t) }),
        ...unexplainedDrains(
          nodes.map((node) => drainOf(node, context)),
          lead,
          context,
        ),
      },
    ];
  },
};
