import { type Resource, resourceKey } from '../../../cluster/resource';
import { termCount } from '../../../cluster/selectors';
import { groupBy, uniqueBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import type { Update } from '../../../update/update';
import { isPreflight, type Reader } from '../../reader';
import { type DetectorContext, type Facts, ownFault } from '../detector';
import { aheadOf, type DrainBlocker } from '../drain/drains';
import { readForecast } from '../drain/forecast';
import { unreachableWebhook } from '../message';
import { readWebhookBackend, type WebhookBackend } from './backends';
import { admitsEvictions, admitsPods, readWebhooks, type Webhook } from './configurations';

/** What an update needs that a webhook must admit, the most telling first. */
const INTERCEPTED = ['evictions', 'pods', 'platform-objects'] as const;
const PLATFORM_GROUP = /^(\*|apps|batch|policy|monitoring\.coreos\.com|.*\.(k8s|openshift)\.io)?$/;

interface WebhookDown extends DrainBlocker {
  /** The problems whose errors say that it did not answer. With none, it has yet to be called. */
  callers: Facts[];
  /** This webhook, then the others that use its Service. Empty if its configuration was not read. */
  webhooks: Webhook[];
  backend: WebhookBackend;
  intercepts: (typeof INTERCEPTED)[number] | undefined;
  isSelective: boolean;
}

export const webhookResource = (name: string): Resource => ({ kind: 'Webhook', name });

function interceptedBy(webhook: Webhook, { topology }: Update): WebhookDown['intercepts'] {
  const { failurePolicy, rules = [] } = webhook.definition;
  if (failurePolicy === 'Ignore') return undefined;
  if (topology !== 'single-node' && admitsEvictions(webhook)) return 'evictions';
  if (admitsPods(webhook)) return 'pods';
  const groups = rules.flatMap(({ apiGroups }) => apiGroups ?? []);
  return groups.some((group) => PLATFORM_GROUP.test(group)) ? 'platform-objects' : undefined;
}

const serviceOf = ({ definition: { clientConfig } }: Webhook): string | undefined =>
  clientConfig?.service && `${clientConfig.service.namespace}/${clientConfig.service.name}`;

function webhookDown(name: string, callers: Facts[], reader: Reader, own?: Webhook): Facts & WebhookDown {
  const all = readWebhooks(reader).webhooks;
  const webhook = own ?? all.find(({ definition }) => definition.name === name);
  const service = webhook && serviceOf(webhook);
  // While its Service is down, a drain is stopped by each webhook of that Service.
  const peers = all.filter(
    (other) =>
      service &&
      serviceOf(other) === service &&
      other.definition !== webhook.definition &&
      other.definition.failurePolicy !== 'Ignore' &&
      (admitsEvictions(other) || admitsPods(other)),
  );
  const backend: WebhookBackend = webhook ? readWebhookBackend(webhook, reader) : { missing: [] };
  const { namespaceSelector, objectSelector, matchConditions = [] } = webhook?.definition ?? {};
  const isSelective = termCount(namespaceSelector) + termCount(objectSelector) + matchConditions.length > 0;
  const intercepts = webhook && interceptedBy(webhook, reader.update);
  const cause = webhook?.configuration ?? webhookResource(name);
  const waiting = callers.flatMap(({ object, related = [] }) => [object, ...related]).slice(0, 10);
  return {
    object: webhookResource(name),
    related: [webhook?.configuration, backend.fault?.site.object, backend.refusedReplicaSet, ...waiting],
    since: earliest(callers.map(({ since }) => since)) ?? backend.fault?.since,
    fault: backend.fault,
    evidence: callers.slice(0, 3).map(({ message }) => message?.text),
    acceptAs: cause.name,
    ...aheadOf([], cause, intercepts === 'evictions' && !isSelective ? 'blocks' : 'may-block'),
    callers,
    webhooks: webhook ? [webhook, ...peers] : [],
    backend,
    intercepts,
    isSelective,
  };
}

/** Those with no ready pod that an update will need, one for each Service of a configuration. */
function deadWebhooks(context: DetectorContext): (Facts & WebhookDown)[] {
  const { reader } = readForecast(context);
  const { webhooks, missing } = readWebhooks(reader);
  const needed = INTERCEPTED.slice(0, isPreflight(reader) ? undefined : 1).flatMap((intercepts) =>
    webhooks.filter((webhook) => interceptedBy(webhook, reader.update) === intercepts),
  );
  const telling = uniqueBy(needed, (one) => [resourceKey(one.configuration), serviceOf(one)].join());
  const all = webhooks.filter((webhook) => telling.includes(webhook));
  const backends = all.map((webhook) => readWebhookBackend(webhook, reader));
  context.require([...missing, ...backends.flatMap((backend) => backend.missing)]);
  return all
    .filter((_, index) => backends[index]?.hasReadyPod === false)
    .map((webhook) => webhookDown(webhook.definition.name, [], reader, webhook));
}

export const WEBHOOK_DETECTORS = {
  /** The API server cannot reach an admission webhook, and so refuses pods, evictions or manifests. */
  'webhook-unreachable': ownFault<WebhookDown>('health', (context) => {
    const callers = groupBy(context.later, ({ message }) => unreachableWebhook(message));
    const called = [...callers].flatMap(([name, group]) => (name ? webhookDown(name, group, context) : []));
    const met = new Set(called.map(({ cause }) => resourceKey(cause)));
    return [...called, ...deadWebhooks(context).filter(({ cause }) => !met.has(resourceKey(cause)))];
  }),
};
