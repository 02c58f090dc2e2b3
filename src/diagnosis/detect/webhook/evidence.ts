import type { ValidatingWebhookConfiguration } from '../../../cluster/objects';
import { podsIn } from '../../../cluster/queries';
import { type Resource, resourceOf } from '../../../cluster/resource';
import { isPlatformNamespace } from '../../../cluster/safeguards';
import { type MissingData, missingIn, type Reader } from '../../reader';
import { unreachableWebhook } from '../message';
import { type FaultyPod, readFaultyPods, refusedReplicaSets } from '../workload/pod-faults';

export interface Webhook {
  configuration: Resource;
  definition: NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
  /** An Operator keeps its configuration as it is. */
  isManaged: boolean;
}

const KINDS = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'] as const;

export function readWebhooks({ ask }: Reader): { webhooks: Webhook[]; missing: MissingData[] } {
  const results = KINDS.map((kind) => ask({ kind }));
  const webhooks = results.flatMap(({ query, items }) =>
    items.flatMap((item) =>
      (item.webhooks ?? []).map((definition) => ({
        configuration: resourceOf(query.kind, item),
        definition,
        isManaged:
          Boolean(item.metadata.ownerReferences?.length) ||
          item.metadata.labels?.['olm.owner'] !== undefined ||
          isPlatformNamespace(definition.clientConfig?.service?.namespace),
      })),
    ),
  );
  return { webhooks, missing: missingIn(...results) };
}

const admitsNew = ({ definition: { rules = [] } }: Webhook, names: string[]): boolean =>
  rules.some(
    ({ operations, apiGroups, resources }) =>
      operations?.some((one) => one === 'CREATE' || one === '*') &&
      apiGroups?.some((one) => one === '' || one === '*') &&
      resources?.some((one) => names.includes(one)),
  );

export const admitsEvictions = (webhook: Webhook): boolean =>
  admitsNew(webhook, ['pods/eviction', 'pods/*', '*/eviction', '*/*']);

export const admitsPods = (webhook: Webhook): boolean => admitsNew(webhook, ['pods', '*', '*/*']);

/** The Service behind a webhook. */
export interface WebhookBackend {
  /** Undefined for a webhook with a URL, and where the endpoints could not be read. */
  hasReadyPod?: boolean;
  fault?: FaultyPod;
  /** The webhook refuses its own pod, so it cannot come back by itself. */
  refusedReplicaSet?: Resource;
  missing: MissingData[];
}

export function readWebhookBackend({ definition }: Webhook, reader: Reader): WebhookBackend {
  const service = definition.clientConfig?.service;
  if (!service) return { missing: [] };
  const { namespace, name } = service;
  const slices = reader.ask({ kind: 'EndpointSlice', namespace });
  if (slices.state !== 'ready') return { missing: missingIn(slices) };
  const endpoints = slices.items
    .filter(({ metadata }) => metadata.labels?.['kubernetes.io/service-name'] === name)
    .flatMap((slice) => slice.endpoints ?? []);
  if (endpoints.some(({ conditions }) => conditions?.ready !== false))
    return { hasReadyPod: true, missing: [] };
  const pods = reader
    .ask(podsIn(namespace), endpoints.length > 0)
    .items.filter(({ metadata }) => endpoints.some(({ targetRef }) => targetRef?.name === metadata.name));
  const replicaSets = reader.ask({ kind: 'ReplicaSet', namespace }, endpoints.length === 0).items;
  const refused = refusedReplicaSets(replicaSets, reader).find(
    ({ message }) => unreachableWebhook(message) === definition.name,
  );
  const [fault] = readFaultyPods(pods, reader);
  return { hasReadyPod: false, fault, refusedReplicaSet: refused?.resource, missing: [] };
}
