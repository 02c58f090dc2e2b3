import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { consolePath } from '../../../cluster/console-paths';
import { sortedByName } from '../../../cluster/ordering';
import { isPodReady, podFault } from '../../../cluster/pod-fault';
import { podsIn, VERSION_OPERATOR, VERSION_OPERATOR_NAMESPACE } from '../../../cluster/queries';
import { nodeResource, type Resource, resourceOf } from '../../../cluster/resource';
import { read, readOne } from '../../../cluster/snapshot';
import { isApplying } from '../../../update/update';
import { ocOn } from '../../advice/commands';
import { podFaultEvidence, podFaultSentence, podFaultSteps } from '../../advice/pods';
import type { Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { sentences } from '../../phrases';
import { ofRules } from '../../symptoms';

const DEPLOYMENT: Resource = {
  kind: 'Deployment',
  name: 'cluster-version-operator',
  namespace: VERSION_OPERATOR_NAMESPACE,
};

export const versionOperatorDown: Rule = {
  id: 'version-operator-down',
  about:
    "The cluster-version operator is not running, so nothing drives the update and ClusterVersion's status is stale.",
  find(context) {
    const { update, snapshot, now, t } = context;
    if (!isApplying(update) && !update.request) return [];
    const deployment = readOne(snapshot, VERSION_OPERATOR);
    const pods = sortedByName(read(snapshot, podsIn(VERSION_OPERATOR_NAMESPACE)).items).filter(
      ({ metadata }) => metadata.name.startsWith(DEPLOYMENT.name),
    );
    const [fault] = pods.flatMap((pod) => podFault(pod, now, update.startedAt) ?? []);
    const unavailable = conditionIf(deployment, 'Available', 'False');
    const scaledDown = deployment?.spec?.replicas === 0;
    const isRunning = deployment ? (deployment.status?.availableReplicas ?? 0) > 0 : pods.some(isPodReady);
    if (isRunning || !(fault ?? unavailable ?? scaledDown)) return [];

    const since = fault?.since ?? changedAt(unavailable);
    const severity = severityAfter(scaledDown ? GRACE.hopeless : GRACE.brokenPod, since, now);
    if (severity === 'info') return [];
    const lost = update.nodes.filter(
      ({ name, config }) => !config.ready && pods.some(({ spec }) => spec?.nodeName === name),
    );
    const scaleUp = { text: t('Start it again'), command: ocOn('scale', DEPLOYMENT, '--replicas=1') };
    return [
      {
        severity,
        title: t('The cluster-version operator is not running'),
        detail: sentences(
          scaledDown ? t('Its Deployment is scaled to zero.') : fault && podFaultSentence(fault, t),
          t(
            'It drives the update and writes its status, so nothing moves and what ClusterVersion says is stale.',
          ),
        ),
        since,
        resources: [DEPLOYMENT, ...(fault ? [resourceOf('Pod', fault.pod)] : []), ...lost.map(nodeResource)],
        steps: fault
          ? podFaultSteps(fault, t)
          : [
              {
                text: t('Look at its Deployment'),
                url: consolePath(DEPLOYMENT),
                command: ocOn('describe', DEPLOYMENT),
              },
              ...(scaledDown ? [scaleUp] : []),
            ],
        evidence: fault ? podFaultEvidence(fault, context) : [unavailable && conditionText(unavailable)],
        explains: ofRules(
          'release-pending',
          'request-ignored',
          'operator-slow',
          'update-stalled',
          'cluster-failing',
          'manifest-rejected',
        ),
      },
    ];
  },
};
