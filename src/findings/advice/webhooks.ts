import { consolePath, podsPath } from '../../cluster/console-paths';
import { resourceKey } from '../../cluster/resource';
import type { Webhook, WebhookBackend } from '../../evidence/webhooks';
import { sentences } from '../../shared/format';
import { groupBy } from '../../shared/ordering';
import type { Translate } from '../../shared/translate';
import type { Step } from '../finding';
import { oc, ocOn } from './commands';
import { podFaultDetail, podFaultSteps } from './pods';

export function webhookBackendSentence(
  { definition }: Webhook,
  backend: WebhookBackend,
  t: Translate,
): string | undefined {
  const service = definition.clientConfig?.service;
  if (!service || backend.hasReadyPod !== false) return undefined;
  return sentences(
    t('Its Service {{name}} in namespace {{namespace}} has no ready pod.', {
      name: service.name,
      namespace: service.namespace,
    }),
    backend.unreadyPod && podFaultDetail(backend.unreadyPod, t),
    backend.refusedReplicaSet &&
      t('The webhook also has to admit its own pod, so it cannot come back by itself.'),
  );
}

/** A request passes only when none of `peers` refuses it. */
export function deadWebhookSteps(
  webhook: Webhook,
  backend: WebhookBackend,
  peers: readonly Webhook[],
  t: Translate,
): Step[] {
  const { configuration, definition } = webhook;
  const namespace = definition.clientConfig?.service?.namespace;
  const look = {
    text: t('Look at {{kind}} {{name}}', { kind: configuration.kind, name: configuration.name }),
    url: consolePath(configuration),
    command: ocOn('get', configuration, '-o', 'yaml'),
  };
  const ignore = [...groupBy(peers, (peer) => resourceKey(peer.configuration)).values()].map(
    (webhooks): Step => ({ action: 'ignore-webhooks', webhooks, alternative: !backend.refusedReplicaSet }),
  );
  if (backend.refusedReplicaSet) return [look, ...ignore];
  const restore: Step = namespace
    ? {
        action: 'change-object',
        text: t(
          'Bring back the pods behind the webhook. If its application was uninstalled, have its owner delete the configuration.',
        ),
        url: podsPath(namespace),
        command: oc('-n', namespace, 'get', 'pods,endpointslices'),
      }
    : {
        action: 'change-infrastructure',
        text: t("Make sure that the API server can reach the webhook's URL, and trusts its certificate."),
      };

  return [look, ...(backend.unreadyPod ? podFaultSteps(backend.unreadyPod, t) : [restore]), ...ignore];
}

export const listWebhooks = (name: string, t: Translate): Step => ({
  text: t('Find the configuration that holds webhook {{name}}', { name }),
  command: oc(
    'get',
    'validatingwebhookconfigurations,mutatingwebhookconfigurations',
    '-o',
    'custom-columns=KIND:.kind,NAME:.metadata.name,WEBHOOKS:.webhooks[*].name',
  ),
});
