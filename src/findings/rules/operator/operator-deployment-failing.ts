import { changedAt, conditionIf } from '../../../cluster/conditions';
import { errorIn } from '../../../cluster/messages/errors';
import { operatorResource, resourceOf } from '../../../cluster/resource';
import type { RefusedWorkload } from '../../../evidence/operator-errors';
import type { OperatorEvidence } from '../../../evidence/operators';
import { sentences } from '../../../shared/format';
import { latest } from '../../../shared/time';
import { errorAdvice } from '../../advice/errors';
import { lookAt } from '../../advice/operators';
import { defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

/** A refusal says why, and so comes before a deadline that has passed. */
function failureOf({ deployment, refusedWorkloads }: OperatorEvidence): RefusedWorkload | undefined {
  const own = (type: string, status: string): RefusedWorkload | undefined => {
    const found = conditionIf(deployment, type, status);
    return (
      deployment &&
      found && {
        resource: resourceOf('Deployment', deployment),
        message: found.message ?? found.reason,
        since: changedAt(found),
      }
    );
  };
  return own('ReplicaFailure', 'True') ?? refusedWorkloads[0] ?? own('Progressing', 'False');
}

export const operatorDeploymentFailing = defineRule({
  id: 'operator-deployment-failing',
  about:
    "A workload of a cluster Operator that the update waits for cannot create its pods, or the Operator's own Deployment has passed its progress deadline.",
  find: ({ update, evidence, now, t }) =>
    [...evidence.operators.values()].flatMap((seen): Draft[] => {
      const { status } = seen;
      const failure = failureOf(seen);
      const isHeld = status.state === 'updating' || (status.trouble && seen.refusedWorkloads.length > 0);
      if (!failure || !isHeld || update.kind === 'install') return [];
      const { resource, message, since } = failure;
      const error = errorIn(message);
      const webhookConfiguration = evidence.webhookDenials.get(error?.subject);
      const advice = errorAdvice(error, { webhookConfiguration, namespace: resource.namespace }, t);
      return [
        {
          severity: severityAfter(GRACE.brokenPod, latest([since, update.startedAt]), now),
          title: t('{{kind}} {{name}} of cluster Operator {{operator}} cannot roll out', {
            kind: resource.kind,
            name: resource.name,
            operator: status.name,
          }),
          detail: sentences(advice?.meaning, t('The message is: {{words}}', { words: message })),
          since,
          resources: [
            operatorResource(status),
            resource,
            ...(webhookConfiguration ? [webhookConfiguration] : []),
          ],
          steps: [lookAt(resource, t), ...(advice?.steps ?? [])],
          evidence: [message],
          affects: [operatorResource(status)],
        },
      ];
    }),
});
