// What the API server admits, signs, routes to and counts.
import * as v from 'valibot';
import { ANY, type ApiDefinition, clusterScoped, namespaced, type ObjectFrom } from './definition';
import {
  boolean,
  conditions,
  fields,
  labelSelector,
  named,
  number,
  objectWith,
  optional,
  text,
  texts,
} from './fields';

const clientConfig = fields({ service: v.object({ namespace: text, name: text }) });

const webhookConfiguration = objectWith({
  webhooks: v.array(
    v.object({
      name: text,
      ...optional({
        failurePolicy: text,
        clientConfig,
        rules: v.array(fields({ operations: texts, apiGroups: texts, resources: texts, scope: text })),
        namespaceSelector: labelSelector,
        objectSelector: labelSelector,
        matchConditions: v.array(named),
      }),
    }),
  ),
});

export const MutatingWebhookConfiguration = {
  resource: clusterScoped('admissionregistration.k8s.io/v1', 'mutatingwebhookconfigurations'),
  purpose: (t) => t('This is needed to name the mutating webhook that changes or refuses a request.'),
  schema: webhookConfiguration,
} satisfies ApiDefinition;

export const ValidatingWebhookConfiguration = {
  resource: clusterScoped('admissionregistration.k8s.io/v1', 'validatingwebhookconfigurations'),
  purpose: (t) => t('This is needed to name the validating webhook that refuses a request.'),
  schema: webhookConfiguration,
} satisfies ApiDefinition;

export type ValidatingWebhookConfiguration = ObjectFrom<typeof ValidatingWebhookConfiguration>;

export const CertificateSigningRequest = {
  resource: clusterScoped('certificates.k8s.io/v1', 'certificatesigningrequests'),
  purpose: (t) => t('This is needed to name the nodes that wait for a certificate.'),
  dumps: { shortNames: ['csr'] },
  schema: objectWith({
    spec: fields({ username: text, signerName: text, request: text }),
    status: fields({ conditions }),
  }),
} satisfies ApiDefinition;

export type CertificateSigningRequest = ObjectFrom<typeof CertificateSigningRequest>;

const endpoint = fields({
  conditions: fields({ ready: boolean }),
  nodeName: text,
  targetRef: fields({ kind: text, namespace: text, name: text }),
});

export const EndpointSlice = {
  resource: namespaced('discovery.k8s.io/v1', 'endpointslices'),
  purpose: (t) => t("This is needed to tell whether a webhook's Service has a ready pod."),
  scopes: [{ namespace: ANY }],
  schema: objectWith({ endpoints: v.nullable(v.array(endpoint)) }),
} satisfies ApiDefinition;

const caller = fields({ username: text, userAgent: text, requestCount: number });
const hour = fields({ byNode: v.nullable(v.array(fields({ byUser: v.nullable(v.array(caller)) }))) });

export const APIRequestCount = {
  resource: clusterScoped('apiserver.openshift.io/v1', 'apirequestcounts'),
  purpose: (t) => t('This is needed to name the callers of APIs that the next version removes.'),
  clusterReader: 'no',
  schema: objectWith({
    status: fields({
      removedInRelease: text,
      requestCount: number,
      currentHour: hour,
      last24h: v.nullable(v.array(hour)),
    }),
  }),
} satisfies ApiDefinition;

export const APIService = {
  resource: clusterScoped('apiregistration.k8s.io/v1', 'apiservices'),
  purpose: (t) => t('This is needed to tell what serves an API that does not answer.'),
  schema: objectWith({
    spec: fields({ group: text, service: v.nullable(v.object({ namespace: text, name: text })) }),
    status: fields({ conditions }),
  }),
} satisfies ApiDefinition;

export const CustomResourceDefinition = {
  resource: clusterScoped('apiextensions.k8s.io/v1', 'customresourcedefinitions'),
  purpose: (t) => t('This is needed to find the Service of a conversion webhook.'),
  dumps: { shortNames: ['crd', 'crds'] },
  schema: objectWith({ spec: fields({ conversion: fields({ webhook: fields({ clientConfig }) }) }) }),
} satisfies ApiDefinition;

export type CustomResourceDefinition = ObjectFrom<typeof CustomResourceDefinition>;

export const SecurityContextConstraints = {
  resource: clusterScoped('security.openshift.io/v1', 'securitycontextconstraints'),
  purpose: (t) => t("This is needed to name those that would be chosen for the platform's new pods."),
  dumps: { shortNames: ['scc'] },
  schema: objectWith({
    priority: v.nullable(number),
    users: v.nullable(texts),
    groups: v.nullable(texts),
    readOnlyRootFilesystem: boolean,
    allowHostDirVolumePlugin: boolean,
    allowPrivilegedContainer: boolean,
    runAsUser: fields({ type: text }),
  }),
} satisfies ApiDefinition;

export type SecurityContextConstraints = ObjectFrom<typeof SecurityContextConstraints>;
