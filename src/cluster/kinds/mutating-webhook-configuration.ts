import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { webhookConfiguration } from './webhooks';

export const MutatingWebhookConfiguration = {
  resource: clusterScoped('admissionregistration.k8s.io/v1', 'mutatingwebhookconfigurations'),
  purpose: (t) => t('This is needed to name the mutating webhook that changes or refuses a request.'),
  scopes: [{}],
  clusterReader: 'yes',
  schema: webhookConfiguration,
} satisfies ApiDefinition;

export type MutatingWebhookConfiguration = ObjectFrom<typeof MutatingWebhookConfiguration>;
