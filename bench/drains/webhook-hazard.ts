import type { Draft, Hazard } from './draft';
import { HOST } from './scenario';
import { objectsOf, selectorOf, type Workload } from './workload';

const NAME = 'gate';

const namespaces = (operator: 'In' | 'NotIn', name: string): object => ({
  namespaceSelector: { matchExpressions: [{ key: 'kubernetes.io/metadata.name', operator, values: [name] }] },
});

/** It fails closed, and admits everything while its Service has a ready pod. */
function configuration(kind: string, resource: string, selectors: object): object {
  const webhook = {
    name: `${NAME}.example.com`,
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    failurePolicy: 'Fail',
    clientConfig: { service: { namespace: NAME, name: NAME, path: '/admit' } },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: [resource] }],
    ...selectors,
  };
  return {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind,
    metadata: { name: NAME },
    webhooks: [webhook],
  };
}

const SERVICE = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: NAME },
  spec: { selector: { app: NAME }, ports: [{ port: 443, targetPort: 8443 }] },
};

type Scope =
  | 'every namespace'
  | 'other namespaces'
  | 'its namespace'
  | 'its label'
  | 'an unused namespace'
  | 'an unused label';

const scopesAround = (workload: string): Record<Scope, object> => ({
  'every namespace': {},
  'other namespaces': namespaces('NotIn', NAME),
  'its namespace': namespaces('In', workload),
  'its label': { objectSelector: selectorOf(workload) },
  'an unused namespace': namespaces('In', 'unused'),
  'an unused label': { objectSelector: selectorOf('unused') },
});

function addWebhook({ dice, workload, steps }: Draft, scope: Scope, backend: Partial<Workload>): string {
  const resource = dice.pick('pods', 'pods', 'pods/eviction');
  const kind = dice.pick('ValidatingWebhookConfiguration', 'MutatingWebhookConfiguration');
  const objects = [...objectsOf({ name: NAME, kind: 'Deployment', replicas: 1, ...backend }), SERVICE];
  const selectors = scopesAround(workload.name)[scope];
  steps.before.push({ namespace: NAME, objects, quiet: 0 });
  steps.last.push({ namespace: NAME, objects: [configuration(kind, resource, selectors)], quiet: 1 });
  return `meets a webhook on ${resource} in ${scope}`;
}

export const liveWebhook: Hazard = (draft) => {
  const { dice, hosts, isTight } = draft;
  const replicas = dice.pick(1, 1, 2);
  const isPinned = dice.chance(0.5);
  // One that covers its own namespace has to admit its own replacement.
  const scope = isTight
    ? 'every namespace'
    : dice.pick('other namespaces', 'other namespaces', 'its namespace', 'its label');
  const about = addWebhook(draft, scope, {
    replicas,
    placement: isPinned ? { nodeSelector: { [HOST]: dice.some(1, hosts)[0] } } : {},
    budget: replicas === 2 && dice.chance(0.5) ? { minAvailable: 1 } : undefined,
  });
  return `${about} (${replicas} ${isPinned ? 'pinned' : 'free'} replicas)`;
};

export const deadWebhook: Hazard = (draft) => {
  const { dice, isTight, steps } = draft;
  const crashes = dice.chance(0.5);
  if (crashes) steps.before.push({ fates: { crashes: `^${NAME}-` } });
  const scope = isTight
    ? dice.pick('its namespace', 'its label')
    : dice.pick('an unused namespace', 'an unused label');
  return `${addWebhook(draft, scope, { replicas: crashes ? 1 : 0 })} (${crashes ? 'crashing' : 'no pods'})`;
};
