import { podsIn } from '../../../cluster/queries';
import type { Resource } from '../../../cluster/resource';
import { type MissingData, missingIn, type Reader } from '../../reader';
import { unreachableWebhook } from '../message';
import { type FaultyPod, readFaultyPods, refusedReplicaSets } from '../workload/pod-faults';
import type { Webhook } from './configurations';

/** The Service behind a webhook. */
export interface WebhookBackend {
  /** Undefined for a webhook with a URL, and where the endpoints could not be read. */
  hasReadyPod?: boolean;
  /** The pods that answer, as the endpoints name them. */
  ready?: { name: string | undefined; node: string | undefined }[];
  fault?: FaultyPod;
  /** The webhook refuses its own pod, so it cannot come back by itself. */
  refusedReplicaSet?: Resource;
  missing: MissingData[];
}

export function readWebhookBackend(definition: Webhook['definition'], reader: Reader): WebhookBackend {
  const service = definition.clientConfig?.service;
  if (!service) return { missing: [] };
  const { namespace, name } = service;
  const slices = reader.ask({ kind: 'EndpointSlice', namespace });
  const namespaces = reader.ask({ kind: 'Namespace', listOnly: true }, slices.state === 'absent');
  const isUninstalled =
    namespaces.state === 'ready' && !namespaces.items.some(({ metadata }) => metadata.name === namespace);
  if (isUninstalled) return { hasReadyPod: false, missing: [] };
  if (slices.state !== 'ready') return { missing: missingIn(slices) };
  const endpoints = slices.items
    .filter(({ metadata }) => metadata.labels?.['kubernetes.io/service-name'] === name)
    .flatMap((slice) => slice.endpoints ?? []);
  const ready = endpoints
    .filter(({ conditions }) => conditions?.ready !== false)
    .map(({ targetRef, nodeName }) => ({ name: targetRef?.name, node: nodeName }));
  if (ready.length > 0) return { hasReadyPod: true, ready, missing: [] };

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
