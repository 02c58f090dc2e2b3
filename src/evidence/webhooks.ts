import { conditionIf } from '../cluster/conditions';
import { unreachableWebhookIn } from '../cluster/messages/webhook';
import type { ValidatingWebhookConfiguration } from '../cluster/objects';
import { sortedByName } from '../cluster/ordering';
import { podsIn } from '../cluster/queries';
import { type Resource, resourceOf } from '../cluster/resource';
import { type FaultyPod, readFaultyPods } from './pod-faults';
import { type Gap, gapsIn, type Reader } from './reader';

export interface Webhook {
  configuration: Resource;
  definition: NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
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

export function readWebhooks(reader: Reader): { webhooks: Webhook[]; gaps: Gap[] } {
  const readings = KINDS.map((kind) => reader.ask({ kind }));
  const webhooks = readings.flatMap(({ query, items }) =>
    sortedByName(items).flatMap((item) =>
      (item.webhooks ?? []).map((definition) => ({
        configuration: resourceOf(query.kind, item),
        definition,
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
