import { nodeResource } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { listWebhooks } from '../../advice/webhooks';
import { affectedByStuckNodes } from '../../affected';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { shortListOf } from '../../phrases';
import { errorPod, nodesOf } from './blocked-drain';

export const drainRefusedByWebhook = defineRule({
  id: 'drain-refused-by-webhook',
  about: "An admission webhook refuses a pod's eviction. Only the drain's own errors show this.",
  find(context) {
    const { now, t } = context;
    // KubeVirt's webhook refuses an eviction in order to start a migration, which is healthy.
    const refusals = context.evidence.drains.flatMap(({ node, since, errors }) =>
      errors
        .filter(({ webhook, isVirtualMachine }) => webhook && !isVirtualMachine)
        .map((error) => ({ node, since, error })),
    );
    return [...groupBy(refusals, ({ error }) => error.webhook)].map(([webhook, group]) => {
      const nodes = nodesOf(group);
      const since = earliest(group.map((refusal) => refusal.since));
      const severity = severityAfter(GRACE.drain, since, now, 'warning');
      const [{ error }] = group;
      return {
        severity,
        title: t('Admission webhook {{webhook}} blocks the drain of {{nodes}}', {
          webhook,
          nodes: shortListOf(nodes, t),
        }),
        detail: sentences(
          t('Admission webhook {{webhook}} refuses the eviction of pod {{pod}} in namespace {{namespace}}.', {
            webhook,
            pod: error.pod,
            namespace: error.namespace,
          }),
          t('The message is: {{words}}', { words: error.text }),
        ),
        since,
        resources: [...nodes.map(nodeResource), ...group.map((refusal) => errorPod(refusal.error))],
        steps: [
          listWebhooks(webhook ?? '', t),
          {
            action: 'change-object',
            text: t(
              'Do what its message asks, or repair the Service behind it. The drain tries again by itself.',
            ),
          },
        ],
        evidence: group.map((refusal) => refusal.error.text),
        affects: severity === 'info' ? [] : affectedByStuckNodes(nodes, context.update),
      };
    });
  },
});
