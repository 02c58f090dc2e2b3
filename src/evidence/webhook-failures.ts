import { changedAt, conditionIf, conditionOf } from '../cluster/conditions';
import { failuresIn } from '../cluster/messages/failing';
import { unreachableWebhookIn } from '../cluster/messages/webhook';
import type { Condition, PodDisruptionBudget } from '../cluster/objects';
import {
  nodeResource,
  operatorResource,
  type Resource,
  resourceOf,
  VERSION_RESOURCE,
} from '../cluster/resource';
import { groupBy } from '../shared/ordering';
import type { Time } from '../shared/time';
import type { Update } from '../update/update';
import type { BudgetEvidence } from './budgets';
import type { Drain } from './drains';
import type { OperatorEvidence } from './operators';
import type { Reader } from './reader';
import { readWebhookBackend, readWebhooks, type Webhook, type WebhookBackend, withPeers } from './webhooks';

/** A request that failed, and the objects that wait for it. */
interface Failure {
  message: string | undefined;
  since: Time;
  resources: Resource[];
}

/** An admission webhook that the API server cannot reach, by the errors of those who called it. */
export interface WebhookFailure {
  name: string;
  failures: [Failure, ...Failure[]];
  /** Undefined where its configuration could not be read. */
  webhook: Webhook | undefined;
  backend: WebhookBackend | undefined;
  /** All that fail with it, itself first. */
  peers: Webhook[];
}

interface Seen {
  drains: readonly Drain[];
  budgets: ReadonlyMap<PodDisruptionBudget, BudgetEvidence>;
  operators: ReadonlyMap<string, OperatorEvidence>;
}

const failureOf = (condition: Condition | undefined, ...resources: Resource[]): Failure[] =>
  condition ? [{ message: condition.message, since: changedAt(condition), resources }] : [];

function failuresSeen(
  { drains, budgets, operators }: Seen,
  { version, request, operators: all }: Update,
): Failure[] {
  const failing = conditionOf(version, 'Failing');
  return [
    ...drains.flatMap(({ node, since, errors }) =>
      errors.map(({ text, pod, namespace }) => ({
        message: text,
        since,
        resources: [nodeResource(node), { kind: 'Pod', name: pod, namespace }],
      })),
    ),
    ...[...budgets].flatMap(([budget, { creationFailure: failure }]) =>
      failure
        ? failureOf(failure.condition, failure.replicaSet, resourceOf('PodDisruptionBudget', budget))
        : [],
    ),
    ...failuresIn(failing).map((failure) => ({
      message: failure.text,
      since: changedAt(failing),
      resources: 'object' in failure && failure.object ? [failure.object] : [VERSION_RESOURCE],
    })),
    ...failureOf(request?.refusal?.condition, VERSION_RESOURCE),
    ...[...operators.values()].flatMap(({ status, deployment }) =>
      deployment
        ? failureOf(
            conditionIf(deployment, 'ReplicaFailure', 'True'),
            operatorResource(status),
            resourceOf('Deployment', deployment),
          )
        : [],
    ),
    ...[...operators.values()].flatMap(({ status, refusedWorkloads }) =>
      refusedWorkloads.map(({ resource, ...failure }) => ({
        ...failure,
        resources: [operatorResource(status), resource],
      })),
    ),
    ...all.flatMap((status) => failureOf(status.trouble, operatorResource(status))),
  ];
}

export function readWebhookFailures(seen: Seen, reader: Reader): WebhookFailure[] {
  if (reader.update.stage === 'none') return [];
  const byWebhook = groupBy(failuresSeen(seen, reader.update), ({ message }) =>
    unreachableWebhookIn(message),
  );
  return [...byWebhook].flatMap(([name, failures]) => {
    if (!name) return [];
    const { webhooks } = readWebhooks(reader);
    const webhook = webhooks.find(({ definition }) => definition.name === name);
    const peers = webhook ? withPeers(webhook, webhooks) : [];
    return [{ name, failures, webhook, peers, backend: webhook && readWebhookBackend(webhook, reader) }];
  });
}
