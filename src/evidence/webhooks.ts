import { conditionIf } from '../cluster/conditions';
import { unreachableWebhookIn } from '../cluster/messages/webhook';
import type { ValidatingWebhookConfiguration } from '../cluster/objects';
import { podsIn } from '../cluster/queries';
import { type Resource, resourceOf } from '../cluster/resource';
import { isPlatformNamespace } from '../cluster/safeguards';
import { sortedByName } from '../shared/ordering';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, type Reader } from './reader';

export interface Webhook {
  configuration: Resource;
  definition: NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
  /** An Operator keeps its configuration as it is. */
  isManaged: boolean;
}

/** The Service behind a webhook. */
export interface WebhookBackend {
  /** Undefined for a webhook with a URL, and where the endpoints could not be read. */
  hasReadyPod: boolean | undefined;
  unreadyPod: FaultyPod | undefined;
  /** The webhook refuses its own pod, so it cannot come back by itself. */
  refusedReplicaSet: Resource | undefined;
  gaps: Gap[];
}

const KINDS = ['MutatingWebhookConfiguration', 'ValidatingWebhookConfiguration'] as const;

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

/** The webhook, and the others on its Service that stop a drain while that is down. */
export function withPeers(webhook: Webhook, all: readonly Webhook[]): Webhook[] {
  const serviceOf = ({ definition: { clientConfig } }: Webhook): string | undefined =>
    clientConfig?.service && `${clientConfig.service.namespace}/${clientConfig.service.name}`;
  const peers = all.filter(
    (other) =>
      other.definition !== webhook.definition &&
      serviceOf(other) &&
      serviceOf(other) === serviceOf(webhook) &&
      other.definition.failurePolicy !== 'Ignore' &&
      (admitsEvictions(other) || admitsPods(other)),
  );
  return [webhook, ...peers];
}

export function readWebhooks(reader: Reader): { webhooks: Webhook[]; gaps: Gap[] } {
  const readings = KINDS.map((kind) => reader.ask({ kind }));
  const webhooks = readings.flatMap(({ query, items }) =>
    sortedByName(items).flatMap((item) =>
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
  return { webhooks, gaps: gapsIn(...readings) };
}

export function readWebhookBackend({ definition }: Webhook, reader: Reader): WebhookBackend {
  const unknown = { hasReadyPod: undefined, unreadyPod: undefined, refusedReplicaSet: undefined, gaps: [] };
  const service = definition.clientConfig?.service;
  if (!service) return unknown;
  const { namespace, name } = service;
  const slices = reader.ask({ kind: 'EndpointSlice', namespace });
  if (slices.state !== 'ready') return { ...unknown, gaps: gapsIn(slices) };
  const endpoints = slices.items
    .filter(({ metadata }) => metadata.labels?.['kubernetes.io/service-name'] === name)
    .flatMap((slice) => slice.endpoints ?? []);
  if (endpoints.some(({ conditions }) => conditions?.ready !== false))
    return { ...unknown, hasReadyPod: true };

  const pods = reader.ask(podsIn(namespace), endpoints.length > 0).items;
  const behind = pods.filter(({ metadata }) =>
    endpoints.some(({ targetRef }) => targetRef?.name === metadata.name),
  );
  const refused = sortedByName(
    reader.ask({ kind: 'ReplicaSet', namespace }, endpoints.length === 0).items,
  ).find(
    (replicaSet) =>
      unreachableWebhookIn(conditionIf(replicaSet, 'ReplicaFailure', 'True')?.message) === definition.name,
  );
  return {
    hasReadyPod: false,
    unreadyPod: readFaultyPods(behind, reader)[0],
    refusedReplicaSet: refused && resourceOf('ReplicaSet', refused),
    gaps: [],
  };
}
