// The webhooks that convert the objects of a CustomResourceDefinition between its versions.
import { changedAt, conditionOf, conditionText } from '../../cluster/conditions';
import { definitionsIn } from '../../cluster/messages/operators';
import { says } from '../../cluster/messages/phrases';
import type { CustomResourceDefinition } from '../../cluster/objects';
import { operatorResource, type Resource, resourceKey } from '../../cluster/resource';
import { isPreflight, type Reader } from '../reader';
import { type DetectorContext, type Facts, ownFault, withoutRequiring } from './detector';
import { readWebhookBackend, type WebhookBackend } from './webhook/backends';

type Conversion = Facts & WebhookBackend & { service: Resource | undefined };

const KIND = 'CustomResourceDefinition';

function readBackend(name: string, found: CustomResourceDefinition | undefined, reader: Reader): Conversion {
  const clientConfig = found?.spec?.conversion?.webhook?.clientConfig;
  const service = clientConfig?.service && { kind: 'Service', ...clientConfig.service };
  return {
    ...readWebhookBackend({ name, clientConfig }, reader),
    object: { kind: KIND, name },
    related: [service],
    sharedCause: service && resourceKey(service),
    acceptAs: name,
    service,
  };
}

/** The kube-apiserver Operator probes them all. The bulky list of definitions is read only where it reports nothing. */
function unreachable(context: DetectorContext): Conversion[] {
  const reader = withoutRequiring(context);
  const server = reader.ask({ kind: 'KubeAPIServer', name: 'cluster', listOnly: true });
  const probe = conditionOf(server.items[0], 'CRDConversionWebhookConfigurationError');
  if (probe?.status === 'False') return [];
  if (probe?.status === 'True')
    return definitionsIn(probe.message).map(({ name, line }) => ({
      ...readBackend(name, reader.ask({ kind: KIND, name, listOnly: true }).items[0], reader),
      since: changedAt(probe),
      evidence: [line],
    }));
  if (server.state === 'loading') context.require([server]);
  const definitions = context.ask({ kind: KIND, listOnly: true }, server.state !== 'loading').items;
  const all = definitions.map((one) => readBackend(one.metadata.name, one, reader));
  context.require(all.flatMap(({ missing }) => missing));
  return all
    .filter(({ hasReadyPod }) => hasReadyPod === false)
    .map((one) => ({ ...one, since: one.fault?.since }));
}

export const deadConversionWebhooks = ownFault<Conversion>('health', (context) => {
  const holds = context.update.operators
    .filter(({ unhealthyCondition }) => {
      const words = conditionText(unhealthyCondition);
      return says(words, 'garbage-collector') || says(words, 'conversion-failed');
    })
    .map(operatorResource);
  return isPreflight(context) || holds.length > 0
    ? unreachable(context).map((one) => ({ ...one, holds }))
    : [];
});
