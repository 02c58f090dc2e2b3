import { resourceOf } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { earliest } from '../../../shared/time';
import { deadWebhookSteps, listWebhooks, webhookBackendSentence } from '../../advice/webhooks';
import { defineRule } from '../../finding';

const MAX_LISTED = 10;

export const webhookUnreachable = defineRule({
  id: 'webhook-unreachable',
  about:
    'The API server cannot reach an admission webhook, and so refuses pods, evictions or manifests. It is as grave as what it holds up.',
  find: ({ evidence, t }) =>
    evidence.webhookFailures.map(({ name, failures, webhook, backend, peers }) => {
      const affects = failures.flatMap(({ resources }) => resources);
      const unreadyPod = backend?.unreadyPod && resourceOf('Pod', backend.unreadyPod.pod);
      return {
        severity: 'info',
        title: t('Admission webhook {{name}} does not answer', { name }),
        detail: sentences(
          t('The API server refuses every request that this webhook has to admit.'),
          (webhook && backend && webhookBackendSentence(webhook, backend, t)) ??
            t('The message is: {{words}}', { words: failures[0].message }),
        ),
        since: earliest(failures.map(({ since }) => since)),
        resources: [
          webhook?.configuration,
          unreadyPod,
          backend?.refusedReplicaSet,
          ...affects.slice(0, MAX_LISTED),
        ].filter((resource) => resource !== undefined),
        steps:
          webhook && backend
            ? deadWebhookSteps(webhook, backend, peers, t)
            : [
                listWebhooks(name, t),
                { action: 'change-object', text: t('Bring back the pods behind the Service that it names.') },
              ],
        evidence: failures.slice(0, 3).map(({ message }) => message),
        affects,
      };
    }),
});
