import { isBroken } from '../../cluster/pod-fault';
import { resourceKey, resourceOf } from '../../cluster/resource';
import { termCount } from '../../cluster/selectors';
import type { DeadWebhook } from '../../evidence/dead-webhooks';
import { sentences } from '../../shared/format';
import { groupBy } from '../../shared/ordering';
import { isAtRest } from '../../update/update';
import { podFaultEvidence } from '../advice/pods';
import { deadWebhookSteps, webhookBackendSentence } from '../advice/webhooks';
import type { Context } from '../finding';
import { GRACE, severityAfter } from '../grace';
import { listOf } from '../phrases';
import type { Hazard } from './hazard';

function hazardOf({ webhook, backend, intercepts, peers }: DeadWebhook, { update, now, t }: Context): Hazard {
  const { configuration, definition } = webhook;
  const { name, namespaceSelector, objectSelector, matchConditions = [] } = definition;
  const { unreadyPod } = backend;
  const isSelective = termCount(namespaceSelector) + termCount(objectSelector) + matchConditions.length > 0;
  const isYoung = severityAfter(GRACE.waitingPod, unreadyPod?.since, now, 'warning') === 'info';
  const isFailing = unreadyPod !== undefined && isBroken(unreadyPod);
  return {
    cause: configuration,
    nodes: [],
    effect: intercepts === 'evictions' && !isSelective ? 'blocks' : 'may-block',
    // A drain takes a webhook's only pod away for a while.
    mayPass: isAtRest(update) ? isYoung && !isFailing : isYoung || !isFailing,
    since: unreadyPod?.since,
    detail: sentences(
      {
        evictions: () =>
          t('Webhook {{name}} must admit evictions, and refuses them while it is down.', { name }),
        pods: () =>
          t('Webhook {{name}} must admit new pods, so evicted pods are not replaced while it is down.', {
            name,
          }),
        'platform-objects': () =>
          t(
            'Webhook {{name}} must admit kinds of objects that an update changes, and refuses them while it is down.',
            { name },
          ),
      }[intercepts](),
      isSelective && t('It applies only to what its selectors match.'),
      peers.length > 1 &&
        t('The same applies to {{names}}.', {
          names: listOf(
            peers.slice(1).map(({ definition }) => definition),
            t,
          ),
        }),
      webhookBackendSentence(webhook, backend, t),
    ),
    resources: [configuration, ...(unreadyPod ? [resourceOf('Pod', unreadyPod.pod)] : [])],
    steps: deadWebhookSteps(webhook, backend, peers, t),
    evidence: unreadyPod && podFaultEvidence(unreadyPod),
  };
}

/** One for each Service of a configuration, by the webhook that matters most. */
export function webhookHazards(context: Context): Hazard[] {
  const groups = groupBy(
    context.evidence.forecast.deadWebhooks,
    ({ webhook: { configuration, definition } }) =>
      [resourceKey(configuration), definition.clientConfig?.service?.name].join(),
  );
  return [...groups.values()].map((group) => {
    const first = (intercepts: DeadWebhook['intercepts']): DeadWebhook | undefined =>
      group.find((one) => one.intercepts === intercepts);
    return hazardOf(first('evictions') ?? first('pods') ?? group[0], context);
  });
}
