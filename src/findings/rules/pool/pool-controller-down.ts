import { isBroken } from '../../../cluster/pod-fault';
import { operatorResource, resourceOf } from '../../../cluster/resource';
import { MACHINE_CONFIG } from '../../../cluster/run-levels';
import { sentences } from '../../../shared/format';
import { graceFor, podFaultDetail, podFaultEvidence, podFaultSteps } from '../../advice/pods';
import { defineRule } from '../../finding';
import { severityAfter } from '../../grace';

export const poolControllerDown = defineRule({
  id: 'pool-controller-down',
  about: 'The machine config controller is not running, so no node is picked, drained or uncordoned.',
  find(context) {
    const { update, evidence, now, t } = context;
    const { fault } = evidence.poolController;
    if (!fault) return [];
    const isNodeDown = update.nodes.some(
      ({ name, config }) => name === fault.pod.spec?.nodeName && !config.ready,
    );
    const severity = severityAfter(graceFor(fault), fault.since, now);
    if (severity === 'info' || (isNodeDown && !isBroken(fault))) return [];
    const resources = [operatorResource({ name: MACHINE_CONFIG }), resourceOf('Pod', fault.pod)];
    return [
      {
        severity,
        title: t('The machine config controller is not running'),
        detail: sentences(
          podFaultDetail(fault, t),
          t('It picks, drains and uncordons nodes, so no node is updated without it.'),
        ),
        since: fault.since,
        resources,
        steps: podFaultSteps(fault, t),
        evidence: podFaultEvidence(fault),
        affects: resources,
      },
    ];
  },
});
