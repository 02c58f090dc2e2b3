import { consolePath, podsPath } from '../../cluster/console-paths';
import { sentences } from '../../cluster/format';
import { isPlatformNamespace } from '../../cluster/safeguards';
import type { Translate } from '../../cluster/translate';
import type { Webhook, WebhookBackend } from '../../evidence/webhooks';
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

const setFailurePolicy = ({ configuration, definition: { name } }: Webhook, failurePolicy: string): string =>
  ocOn(
    'patch',
    configuration,
    '--type=strategic',
    '--patch',
    JSON.stringify({ webhooks: [{ name, failurePolicy }] }),
  );

export function deadWebhookSteps(webhook: Webhook, backend: WebhookBackend, t: Translate): Step[] {
  const { configuration, definition } = webhook;
  const namespace = definition.clientConfig?.service?.namespace;
  const look = {
    text: t('Look at {{kind}} {{name}}', { kind: configuration.kind, name: configuration.name }),
    url: consolePath(configuration),
    command: ocOn('get', configuration, '-o', 'yaml'),
  };
  const ignore = {
    text: t(
      "With the webhook's owner, set its failurePolicy to Ignore until it runs again. Meanwhile, requests are admitted without it.",
    ),
    command: setFailurePolicy(webhook, 'Ignore'),
    disruptive: true,
  };
  const enforce = {
    text: t(
      'When its pod is ready, restore the failurePolicy. Give the webhook a namespaceSelector that leaves out its own namespace and those of OpenShift.',
    ),
    command: setFailurePolicy(webhook, 'Fail'),
  };
  if (backend.refusedReplicaSet) return [look, ignore, enforce];
  const restore = namespace
    ? {
        text: t(
          'Bring back the pods behind the webhook. If its application was uninstalled, have its owner delete the configuration.',
        ),
        url: podsPath(namespace),
        command: oc('-n', namespace, 'get', 'pods,endpointslices'),
      }
    : { text: t("Make sure that the API server can reach the webhook's URL, and trusts its certificate.") };
  // An operator of the platform would put the policy back.
  const bypass = isPlatformNamespace(namespace)
    ? []
    : [ignore, enforce].map((step) => ({ ...step, alternative: true }));
  return [look, ...(backend.unreadyPod ? podFaultSteps(backend.unreadyPod, t) : [restore]), ...bypass];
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
