import { downtimeOf, lifeOf } from '../objects/workloads';
import { covers, edgesOf, type Span, spanAt } from '../spans';
import { steadyTrack, type Track } from '../track';
import { addApplication } from './applications';
import { type PodPlan, type Scene, sinceSettled, type WorkloadPlan } from './scene';

export interface Webhook {
  kind: 'MutatingWebhookConfiguration' | 'ValidatingWebhookConfiguration';
  configuration: string;
  name: string;
  namespace: string;
  service: string;
  /** The API group and resource whose creation calls the webhook. */
  group?: string;
  resource: string;
}

/** What the API server answers when the webhook's Service has no ready pod. */
export const noEndpoints = ({ name, namespace, service }: Webhook): string =>
  `Internal error occurred: failed calling webhook "${name}": failed to call webhook: Post "https://${service}.${namespace}.svc:443/admit?timeout=10s": no endpoints available for service "${service}"`;

function endpointSlice({ namespace, service }: Webhook, backend: WorkloadPlan, { from, until }: Span): Track {
  const endpoint = (pod: PodPlan, minute: number): object => ({
    addresses: [`10.128.0.${10 + (backend.pods.indexOf(pod) % 200)}`],
    conditions: { ready: !spanAt(downtimeOf(pod), minute) },
    nodeName: pod.node.name,
    targetRef: { kind: 'Pod', namespace, name: pod.name },
  });
  return {
    apiVersion: 'discovery.k8s.io/v1',
    kind: 'EndpointSlice',
    namespace,
    name: `${service}-h5d2w`,
    created: from,
    deleted: until,
    moments: () => edgesOf(backend.pods.flatMap((pod) => [lifeOf(pod), ...downtimeOf(pod)])),
    bodyAt(minute) {
      const endpoints = backend.pods
        .filter((pod) => covers(lifeOf(pod), minute))
        .map((pod) => endpoint(pod, minute));
      return {
        metadata: { labels: { 'kubernetes.io/service-name': service } },
        addressType: 'IPv4',
        endpoints: endpoints.length > 0 ? endpoints : null,
        ports: [{ port: 8443, protocol: 'TCP' }],
      };
    },
  };
}

/** A webhook that fails closed, its Service, and the Deployment behind that, which is returned. */
export function addWebhook(scene: Scene, webhook: Webhook): WorkloadPlan {
  const { kind, configuration, name, namespace, service, group = '', resource } = webhook;
  const life = sinceSettled(scene);
  const backend = addApplication(scene, namespace, service);
  scene.extras.push(
    steadyTrack({ apiVersion: 'admissionregistration.k8s.io/v1', kind, name: configuration }, life, {
      webhooks: [
        {
          name,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          failurePolicy: 'Fail',
          timeoutSeconds: 10,
          namespaceSelector: {},
          objectSelector: {},
          clientConfig: { service: { namespace, name: service, path: '/admit', port: 443 } },
          rules: [
            {
              apiGroups: [group],
              apiVersions: ['v1'],
              operations: ['CREATE'],
              resources: [resource],
              scope: '*',
            },
          ],
        },
      ],
    }),
    steadyTrack({ apiVersion: 'v1', kind: 'Service', namespace, name: service }, life, {
      spec: { selector: backend.labels, ports: [{ port: 443, targetPort: 8443 }] },
    }),
    endpointSlice(webhook, backend, life),
  );
  return backend;
}
