import type { ValidatingWebhookConfiguration } from '../../../cluster/objects';
import { type Resource, resourceOf } from '../../../cluster/resource';
import { isManagedObject, isPlatformNamespace } from '../../../cluster/safeguards';
import { type MissingData, missingIn, type Reader } from '../../reader';

export interface Webhook {
  configuration: Resource;
  definition: NonNullable<ValidatingWebhookConfiguration['webhooks']>[number];
  /** An Operator reverts edits to this configuration. */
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
        isManaged: isManagedObject(item) || isPlatformNamespace(definition.clientConfig?.service?.namespace),
      })),
    ),
  );
  return { webhooks, missing: missingIn(...results) };
}

/** What a drain asks of the API server, and what the controllers then do. */
export type PodRequest = 'evictions' | 'pods';

const RESOURCES: Record<PodRequest, string[]> = {
  evictions: ['pods/eviction', 'pods/*', '*/eviction', '*/*'],
  pods: ['pods', '*', '*/*'],
};

export const admitsNew = ({ definition: { rules = [] } }: Webhook, request: PodRequest): boolean =>
  rules.some(
    ({ operations, apiGroups, resources }) =>
      operations?.some((one) => one === 'CREATE' || one === '*') &&
      apiGroups?.some((one) => one === '' || one === '*') &&
      resources?.some((one) => RESOURCES[request].includes(one)),
  );

export const failsClosed = ({ definition }: Webhook): boolean => definition.failurePolicy !== 'Ignore';

/** While it is down, a drain stops or its pods are not replaced. */
export const guardsPods = (webhook: Webhook): boolean =>
  failsClosed(webhook) && (admitsNew(webhook, 'evictions') || admitsNew(webhook, 'pods'));

/** The rehearsal leaves out one with a matchCondition, since what that lets through is not known. */
export const isRehearsed = (webhook: Webhook): boolean =>
  guardsPods(webhook) && !webhook.definition.matchConditions?.length;
