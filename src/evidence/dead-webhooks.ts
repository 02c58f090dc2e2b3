import { type Update } from '../update/update';
import { type Gap, isPreflight, type Reader } from './reader';
import { readWebhookBackend, readWebhooks, type Webhook, type WebhookBackend } from './webhooks';

/** The first thing that an update needs of those that a webhook must admit. */
export type Intercepted = 'evictions' | 'pods' | 'platform-objects';

/** A webhook that refuses requests while it cannot be reached, and whose Service has no ready pod. */
export interface DeadWebhook {
  webhook: Webhook;
  backend: WebhookBackend;
  intercepts: Intercepted;
}

const PLATFORM_GROUP = /^(\*|apps|batch|policy|monitoring\.coreos\.com|.*\.(k8s|openshift)\.io)?$/;

function interceptedBy(
  { definition: { rules = [] } }: Webhook,
  { topology }: Update,
): Intercepted | undefined {
  const creates = (...names: string[]): boolean =>
    rules.some(
      ({ operations, apiGroups, resources }) =>
        operations?.some((one) => one === 'CREATE' || one === '*') &&
        apiGroups?.some((one) => one === '' || one === '*') &&
        resources?.some((one) => names.includes(one)),
    );
  if (topology !== 'single-node' && creates('pods/eviction', 'pods/*', '*/eviction', '*/*'))
    return 'evictions';
  if (creates('pods', '*', '*/*')) return 'pods';
  const admitsPlatform = rules.some(({ apiGroups }) =>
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
    dead: all.filter(({ backend }) => backend.hasReadyPod === false),
    gaps: [...gaps, ...all.flatMap(({ backend }) => backend.gaps)],
  };
}
