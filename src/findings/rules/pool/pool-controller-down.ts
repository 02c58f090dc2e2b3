import { sortedByName } from '../../../cluster/ordering';
import { isBroken, isPodReady, podFault } from '../../../cluster/pod-fault';
import { MACHINE_CONFIG_CONTROLLER_PODS } from '../../../cluster/queries';
import { operatorResource, resourceOf } from '../../../cluster/resource';
import { MACHINE_CONFIG } from '../../../cluster/run-levels';
import { read } from '../../../cluster/snapshot';
import { isRollingNodes } from '../../../update/update';
import { graceFor, podFaultEvidence, podFaultSentence, podFaultSteps } from '../../advice/pods';
import type { Rule } from '../../finding';
import { severityAfter } from '../../grace';
import { sentences } from '../../phrases';
import { anyOf, ofRules, troubleOfOperators, troubleOfPods } from '../../symptoms';

export const poolControllerDown: Rule = {
  id: 'pool-controller-down',
  about: 'The machine config controller is not running, so no node is picked, drained or uncordoned.',
  find(context) {
    const { update, snapshot, now, t } = context;
    const pods = sortedByName(read(snapshot, MACHINE_CONFIG_CONTROLLER_PODS).items);
    const [fault] = pods.flatMap((pod) => podFault(pod, now, update.startedAt) ?? []);
    if (!fault || pods.some(isPodReady) || !isRollingNodes(update)) return [];
    const isNodeDown = update.nodes.some(
      ({ name, config }) => name === fault.pod.spec?.nodeName && !config.ready,
    );
    const severity = severityAfter(graceFor(fault), fault.since, now);
    if (severity === 'info' || (isNodeDown && !isBroken(fault))) return [];
    return [
      {
        severity,
        title: t('The machine config controller is not running'),
        detail: sentences(
          podFaultSentence(fault, t),
          t('It picks, drains and uncordons nodes, so no pool moves without it.'),
        ),
        since: fault.since,
        resources: [operatorResource({ name: MACHINE_CONFIG }), resourceOf('Pod', fault.pod)],
        steps: podFaultSteps(fault, t),
        evidence: podFaultEvidence(fault, context),
        explains: anyOf(
          ofRules('drain-slow', 'drain-timed-out', 'node-uncordon-failed', 'node-stalled', 'pool-stalled'),
          troubleOfOperators([MACHINE_CONFIG]),
          troubleOfPods([fault.pod]),
        ),
      },
    ];
  },
};
