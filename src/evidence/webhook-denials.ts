import { conditionIf } from '../cluster/conditions';
import { errorIn, type KnownError } from '../cluster/messages/errors';
import type { Resource } from '../cluster/resource';
import type { OperatorEvidence } from './operators';
import type { Reader } from './reader';
import { readWebhooks } from './webhooks';

/** The configuration of each webhook that has denied a request of the update, by the webhook's name. */
export type WebhookDenials = ReadonlyMap<string | undefined, Resource>;

export function readWebhookDenials(
  operators: ReadonlyMap<string, OperatorEvidence>,
  releaseError: KnownError | undefined,
  reader: Reader,
): WebhookDenials {
  const messages = [...operators.values()].flatMap(({ status, deployment, refusedWorkloads }) => [
    status.trouble?.message,
    conditionIf(deployment, 'ReplicaFailure', 'True')?.message,
    ...refusedWorkloads.map(({ message }) => message),
  ]);
  const names = [releaseError, ...messages.map((message) => errorIn(message))].flatMap((error) =>
    error?.family === 'webhook-denial' ? [error.subject] : [],
  );
  const webhooks = names.length > 0 ? readWebhooks(reader).webhooks : [];
  return new Map(
    webhooks
      .filter(({ definition }) => names.includes(definition.name))
      .map(({ definition, configuration }) => [definition.name, configuration]),
  );
}
