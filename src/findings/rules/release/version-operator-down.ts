import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { consolePath } from '../../../cluster/console-paths';
import { isPodReady } from '../../../cluster/pod-fault';
import { VERSION_OPERATOR_NAMESPACE } from '../../../cluster/queries';
import { nodeResource, type Resource, resourceOf } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { ocOn } from '../../advice/commands';
import { podFaultDetail, podFaultEvidence, podFaultResources, podFaultSteps } from '../../advice/pods';
import { defineRule, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

const DEPLOYMENT: Resource = {
  kind: 'Deployment',
  name: 'cluster-version-operator',
  namespace: VERSION_OPERATOR_NAMESPACE,
};

export const versionOperatorDown = defineRule({
  id: 'version-operator-down',
  about:
    "The cluster-version operator is not running, so nothing drives the update and ClusterVersion's status is stale.",
  find(context) {
    const { update, evidence, now, t } = context;
    const { deployment, pods, fault } = evidence.versionOperator;
    const unavailable = conditionIf(deployment, 'Available', 'False');
    const scaledDown = deployment?.spec?.replicas === 0;
    const isRunning = deployment ? (deployment.status?.availableReplicas ?? 0) > 0 : pods.some(isPodReady);
    if (isRunning || !(fault ?? unavailable ?? scaledDown)) return [];

    const since = fault?.since ?? changedAt(unavailable);
    // It crashes whenever the API is away, which is often while a cluster is being installed.
    const isEarly =
      update.kind === 'install' && severityAfter(GRACE.install, update.startedAt, now) === 'info';
    const severity = isEarly
      ? 'info'
      : severityAfter(scaledDown ? GRACE.hopeless : GRACE.brokenPod, since, now);
    if (severity === 'info') return [];
    const lost = update.nodes.filter(
      ({ name, config }) => !config.ready && pods.some(({ spec }) => spec?.nodeName === name),
    );
    const scaleUp: Step = { action: 'start-controller', deployment: DEPLOYMENT };
    return [
      {
        severity,
        title: t('The Cluster Version Operator is not running'),
        detail: sentences(
          scaledDown ? t('Its Deployment is scaled to zero.') : fault && podFaultDetail(fault, t),
          t(
            'It drives the update and writes its status, so the update makes no progress and the ClusterVersion status is out of date.',
          ),
        ),
        since,
        resources: [
          DEPLOYMENT,
          ...(fault ? [resourceOf('Pod', fault.pod), ...podFaultResources(fault)] : []),
          ...lost.map(nodeResource),
        ],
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
        evidence: fault ? podFaultEvidence(fault) : [unavailable && conditionText(unavailable)],
      },
    ];
  },
});
