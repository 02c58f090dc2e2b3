import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { consolePath } from '../../../cluster/console-paths';
import { operatorResource, resourceOf } from '../../../cluster/resource';
import { latest } from '../../../cluster/time';
import { ocOn } from '../../advice/commands';
import { defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const operatorDeploymentFailing = defineRule({
  id: 'operator-deployment-failing',
  about: "An updating operator's own Deployment cannot create its pod, or has passed its progress deadline.",
  find: ({ update, evidence, now, t }) =>
    [...evidence.operators.values()].flatMap(({ status, deployment }): Draft[] => {
      const { state, name } = status;
      if (state !== 'updating' || update.kind === 'install') return [];
      const failure =
        conditionIf(deployment, 'ReplicaFailure', 'True') ?? conditionIf(deployment, 'Progressing', 'False');
      if (!deployment || !failure) return [];
      const resource = resourceOf('Deployment', deployment);
      return [
        {
          severity: severityAfter(GRACE.brokenPod, latest([changedAt(failure), update.startedAt]), now),
          title: t('The Deployment of operator {{name}} cannot roll out', { name }),
          detail: t('It says: {{words}}', { words: failure.message ?? failure.reason }),
          since: changedAt(failure),
          resources: [operatorResource(status), resource],
          steps: [
            {
              text: t('Look at its Deployment'),
              url: consolePath(resource),
              command: ocOn('describe', resource),
            },
            {
              text: t(
                'Remove what refuses its pod, such as a quota, a webhook or a changed security context constraint.',
              ),
            },
          ],
          evidence: [conditionText(failure)],
          affects: [operatorResource(status)],
        },
      ];
    }),
});
