import type { Update } from '../update/update';
import { type Gap, isPreflight, type Reader } from './reader';
import {
  admitsEvictions,
  admitsPods,
  readWebhookBackend,
  readWebhooks,
  type Webhook,
  type WebhookBackend,
  withPeers,
} from './webhooks';

/** The first thing that an update needs of those that a webhook must admit. */
export type Intercepted = 'evictions' | 'pods' | 'platform-objects';

/** A webhook that refuses requests while it cannot be reached, and whose Service has no ready pod. */
export interface DeadWebhook {
  webhook: Webhook;
  backend: WebhookBackend;
  intercepts: Intercepted;
  /** All that fail with it, itself first. */
  peers: Webhook[];
}

const PLATFORM_GROUP = /^(\*|apps|batch|policy|monitoring\.coreos\.com|.*\.(k8s|openshift)\.io)?$/;

function interceptedBy(webhook: Webhook, { topology }: Update): Intercepted | undefined {
  if (topology !== 'single-node' && admitsEvictions(webhook)) return 'evictions';
  if (admitsPods(webhook)) return 'pods';
  const admitsPlatform = webhook.definition.rules?.some(({ apiGroups }) =>
    apiGroups?.some((group) => PLATFORM_GROUP.test(group)),
  );
  return admitsPlatform ? 'platform-objects' : undefined;
}

/** A webhook for an add-on's own kinds does not concern an update, so its Service is not read. */
export function readDeadWebhooks(reader: Reader): { dead: DeadWebhook[]; gaps: Gap[] } {
  const { webhooks, gaps } = readWebhooks(reader);
  const all = webhooks.flatMap((webhook) => {
    const intercepts =
      webhook.definition.failurePolicy === 'Ignore' ? undefined : interceptedBy(webhook, reader.update);
    const isWanted = intercepts === 'evictions' || isPreflight(reader);
    return intercepts && isWanted
      ? [{ webhook, intercepts, backend: readWebhookBackend(webhook, reader) }]
      : [];
  });
  return {
    dead: all
      .filter(({ backend }) => backend.hasReadyPod === false)
      .map((one) => ({ ...one, peers: withPeers(one.webhook, webhooks) })),
    gaps: [...gaps, ...all.flatMap(({ backend }) => backend.gaps)],
  };
}
