import { type ApiDefinition, clusterScoped, type ObjectFrom } from './definition';
import { webhookConfiguration } from './webhooks';

export const ValidatingWebhookConfiguration = {
  resource: clusterScoped('admissionregistration.k8s.io/v1', 'validatingwebhookconfigurations'),
  purpose: (t) => t('This is needed to name the validating webhook that refuses a request.'),
  scopes: [{}],
  clusterReader: 'yes',
  schema: webhookConfiguration,
} satisfies ApiDefinition;

export type ValidatingWebhookConfiguration = ObjectFrom<typeof ValidatingWebhookConfiguration>;
