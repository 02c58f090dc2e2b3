import { mustLeave } from '../../../cluster/eviction';
import { type Resource, resourceKey } from '../../../cluster/resource';
import { termCount } from '../../../cluster/selectors';
import { groupBy, unique, uniqueBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import { isPreflight, type Reader } from '../../reader';
import { type DetectorContext, type Facts, ownFault } from '../detector';
import { aheadOf, type DrainBlocker } from '../drain/drains';
import { readForecast } from '../drain/forecast';
import type { Block } from '../drain/model';
import { blocksWithout, objectsOf } from '../drain/rehearsal';
import { readWorkloads } from '../drain/workloads';
import { unreachableWebhook } from '../message';
import { readWebhookBackend, type WebhookBackend } from './backends';
import {
  admitsNew,
  admitsPlatformObjects,
  failsClosed,
  guardsPods,
  type Reach,
  readReach,
  readWebhooks,
  type Webhook,
} from './configurations';

type Intercepted = Reach['ofPlatform'][number];
type Effect = Pick<DrainBlocker, 'effect' | 'nodes'>;

/** The most telling first. */
const INTERCEPTED: Intercepted[] = ['evictions', 'pods', 'platform-objects'];

interface WebhookDown extends DrainBlocker {
  /** The problems whose errors say that it did not answer. With none, it has yet to be called. */
  callers: Facts[];
  /** This webhook, then the others that use its Service. Empty if its configuration was not read. */
  webhooks: Webhook[];
  backend: WebhookBackend;
  intercepts: Intercepted | undefined;
  isSelective: boolean;
}

export const webhookResource = (name: string): Resource => ({ kind: 'Webhook', name });

const reachOf = (webhook: Webhook, source: Reader): Reach => readReach(webhook, readForecast(source).reader);

/** What an update needs that the webhook must admit: for the platform, or for a pod that a drain will evict. */
function interceptedBy(webhook: Webhook, source: Reader): Intercepted | undefined {
  if (!failsClosed(webhook)) return undefined;
  const { ofPlatform, intercepts } = reachOf(webhook, source);
  const isOfPods = (request: Intercepted): boolean =>
    request !== 'platform-objects' &&
    readWorkloads(source).samples.some((pod) => mustLeave(pod) && intercepts(pod, request));
  return INTERCEPTED.filter((one) => one !== 'evictions' || source.update.topology !== 'single-node').find(
    (request) => ofPlatform.includes(request) || isOfPods(request),
  );
}

/** The platform's own pods stall the update whichever nodes are drained. */
function effectOf(webhook: Webhook | undefined, blocks: Block[], source: Reader): Effect {
  if (!webhook) return { effect: 'may-block', nodes: [] };
  const isOfPlatform = reachOf(webhook, source).ofPlatform.length > 0;
  const nodes = unique(blocks.map(({ node }) => node));
  if (nodes.length > 0) return { effect: 'blocks', nodes: isOfPlatform ? [] : nodes };
  const isKnown = !isOfPlatform && !admitsNew(webhook, 'evictions') && readWorkloads(source).isWhole;
  return { effect: isKnown ? 'loses' : 'may-block', nodes: [] };
}

const serviceOf = ({ definition: { clientConfig } }: Webhook): string | undefined =>
  clientConfig?.service && `${clientConfig.service.namespace}/${clientConfig.service.name}`;

function webhookDown(name: string, callers: Facts[], reader: Reader, own?: Webhook): WebhookDown {
  const all = readWebhooks(reader).webhooks;
  const webhook = own ?? all.find(({ definition }) => definition.name === name);
  const service = webhook && serviceOf(webhook);
  // While its Service is down, a drain is stopped by each webhook of that Service.
  const peers = all.filter(
    (other) =>
      service &&
      serviceOf(other) === service &&
      other.definition !== webhook.definition &&
      guardsPods(other) &&
      interceptedBy(other, reader),
  );
  const backend: WebhookBackend = webhook ? readWebhookBackend(webhook.definition, reader) : { missing: [] };
  const { namespaceSelector, objectSelector, matchConditions = [] } = webhook?.definition ?? {};
  const isSelective = termCount(namespaceSelector) + termCount(objectSelector) + matchConditions.length > 0;
  const intercepts = webhook && interceptedBy(webhook, reader);
  const cause = webhook?.configuration ?? webhookResource(name);
  const blocks =
    webhook && callers.length === 0 ? blocksWithout(webhook, reachOf(webhook, reader), reader) : [];
  const waiting = callers.flatMap(({ object, related = [] }) => [object, ...related]).slice(0, 10);
  return {
    ...aheadOf([], cause, 'blocks'),
    ...(intercepts === 'evictions' && !isSelective ? {} : effectOf(webhook, blocks, reader)),
    object: webhookResource(name),
    related: [
      webhook?.configuration,
      backend.fault?.site.object,
      backend.refusedReplicaSet,
      ...waiting,
      ...objectsOf(blocks.slice(0, 1)),
    ],
    since: earliest(callers.map(({ since }) => since)) ?? backend.fault?.since,
    fault: backend.fault,
    evidence: callers.slice(0, 3).map(({ message }) => message?.text),
    acceptAs: cause.name,
    callers,
    webhooks: webhook ? [webhook, ...peers] : [],
    backend,
    intercepts,
    isSelective,
  };
}

/** Those with no ready pod that an update will need, one for each Service of a configuration. */
function deadWebhooks(context: DetectorContext): WebhookDown[] {
  const { reader, isWanted } = readForecast(context);
  const { webhooks, missing } = readWebhooks(reader);
  context.require(missing);
  const dead = webhooks.filter((webhook) => {
    const isOfPlatform = isPreflight(reader) && failsClosed(webhook) && admitsPlatformObjects(webhook, true);
    const backend = (guardsPods(webhook) || isOfPlatform) && readWebhookBackend(webhook.definition, reader);
    if (backend) context.require(backend.missing);
    return backend && backend.hasReadyPod === false;
  });
  // Only the namespaces and pods themselves show that none of them is selected.
  const byNeed = groupBy(dead, (webhook) => interceptedBy(webhook, context));
  for (const webhook of byNeed.get(undefined) ?? [])
    if (isWanted && guardsPods(webhook))
      context.require([...reachOf(webhook, context).missing, ...readWorkloads(context).missing]);
  const needed = INTERCEPTED.flatMap((intercepts) => byNeed.get(intercepts) ?? []);
  const telling = uniqueBy(needed, (one) => [resourceKey(one.configuration), serviceOf(one)].join());
  return dead
    .filter((webhook) => telling.includes(webhook))
    .map((webhook) => webhookDown(webhook.definition.name, [], reader, webhook));
}

export const unreachableWebhooks = ownFault<WebhookDown>('health', (context) => {
  const callers = groupBy(context.later, ({ message }) => unreachableWebhook(message));
  const called = [...callers].flatMap(([name, group]) => (name ? webhookDown(name, group, context) : []));
  const met = new Set(called.map(({ cause }) => resourceKey(cause)));
  return [...called, ...deadWebhooks(context).filter(({ cause }) => !met.has(resourceKey(cause)))];
});
