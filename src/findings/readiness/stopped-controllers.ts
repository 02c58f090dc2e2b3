import { changedAt, conditionIf, conditionText } from '../../cluster/conditions';
import { resourceOf } from '../../cluster/resource';
import type { ControllerEvidence } from '../../evidence/controllers';
import { sentences } from '../../shared/format';
import { lookAt } from '../advice/operators';
import { podFaultDetail, podFaultEvidence, podFaultResources, podFaultSteps } from '../advice/pods';
import type { Context, Draft, Step } from '../finding';
import type { Check } from './check';

function stopped({ resource, deployment, fault }: ControllerEvidence, { t }: Context): Draft {
  const unavailable = conditionIf(deployment, 'Available', 'False');
  const isScaledDown = deployment?.spec?.replicas === 0;
  const scaleUp: Step = { action: 'start-controller', deployment: resource };
  return {
    severity: 'warning',
    cannotBeAccepted: true,
    title: t('Controller {{name}} is not running', { name: resource.name }),
    detail: sentences(
      isScaledDown ? t('Its Deployment is scaled to zero.') : fault && podFaultDetail(fault, t),
      t('No update can be carried out without it, and the status that it writes is out of date.'),
    ),
    since: fault?.since ?? changedAt(unavailable),
    resources: [resource, ...(fault ? [resourceOf('Pod', fault.pod), ...podFaultResources(fault)] : [])],
    steps: fault ? podFaultSteps(fault, t) : [lookAt(resource, t), ...(isScaledDown ? [scaleUp] : [])],
    evidence: fault ? podFaultEvidence(fault) : [unavailable && conditionText(unavailable)],
  };
}

export const stoppedControllers: Check = {
  id: 'next-controller-down',
  about:
    'The Cluster Version Operator, the Machine Config Operator or the machine config controller is not running.',
  scope: 'any',
  label: (t) => t('Update controllers'),
  gaps: ({ controllers }) => controllers.flatMap(({ gaps }) => gaps),
  whyNotApplicable: ({ update, t }) =>
    update.topology === 'hosted' ? t('They run on the management cluster.') : undefined,
  find: (context) =>
    context.evidence.controllers
      .filter(({ isRunning }) => isRunning === false)
      .map((controller) => stopped(controller, context)),
};
