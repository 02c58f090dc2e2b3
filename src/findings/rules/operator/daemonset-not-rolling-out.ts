import { changedAt, conditionText } from '../../../cluster/conditions';
import { consolePath, podsPath } from '../../../cluster/console-paths';
import { mentions } from '../../../cluster/messages/progress';
import { podsIn } from '../../../cluster/queries';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import { read } from '../../../cluster/snapshot';
import { latest, type Time } from '../../../cluster/time';
import { reachedBy } from '../../../update/operator-times';
import type { OperatorStatus } from '../../../update/operators';
import { oc, ocOn } from '../../advice/commands';
import type { Context, Draft, Rule, Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { calledOverdue, troubleSeverity } from '../../operator-trouble';
import { advanceOf, lastPodReplacedAt, rollingDaemonSets } from '../../operator-workloads';
import { nameList, sentences } from '../../phrases';
import { troubleOfOperators } from '../../symptoms';

const MAX_NODES_LISTED = 5;

function severityOf(status: OperatorStatus, namespace: string, since: Time, context: Context): Severity {
  const { update, snapshot, now } = context;
  const { trouble } = status;
  if (trouble?.reason?.includes('RolloutHung'))
    return severityAfter(GRACE.waitingPod, latest([changedAt(trouble), update.startedAt]), now);
  // Without its pods, a slow rollout cannot be told from a stopped one.
  if (read(snapshot, podsIn(namespace)).state !== 'ready') return 'info';
  const isOverdue =
    calledOverdue(context).includes(status.name) ||
    severityAfter(GRACE.silentOperator, since, now) !== 'info';
  return isOverdue || troubleSeverity(status, context) !== 'info' ? 'danger' : 'info';
}

export const daemonSetNotRollingOut: Rule = {
  id: 'daemonset-not-rolling-out',
  about: 'A DaemonSet of an updating operator has pods left to replace, and has stopped replacing them.',
  find(context) {
    const { update, snapshot, t } = context;
    return update.operators.flatMap((status): Draft[] => {
      if (status.state !== 'updating' || update.stage !== 'operators' || update.kind === 'install') return [];
      const rolling = rollingDaemonSets(status, snapshot);
      const daemonSet =
        rolling.find(({ metadata }) => mentions(status.trouble?.message ?? '', metadata.name)) ?? rolling[0];
      if (!daemonSet || advanceOf(status, context)) return [];
      const namespace = daemonSet.metadata.namespace ?? '';
      const since = latest([lastPodReplacedAt(status, context), reachedBy(status, update, snapshot)]);
      const severity = severityOf(status, namespace, since, context);
      if (severity === 'info') return [];
      const resource = resourceOf('DaemonSet', daemonSet);
      const down = update.nodes.filter(({ config }) => !config.ready).slice(0, MAX_NODES_LISTED);
      return [
        {
          severity,
          title: t('A DaemonSet of operator {{name}} does not roll out', { name: status.name }),
          detail: sentences(
            t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, and has stopped.', {
              name: resource.name,
              done: daemonSet.status?.updatedNumberScheduled ?? 0,
              total: daemonSet.status?.desiredNumberScheduled,
            }),
            down.length > 0 &&
              t('It likely waits for a node that is not ready: {{names}}.', {
                names: nameList(
                  down.map(({ name }) => name),
                  t,
                ),
              }),
          ),
          since,
          resources: [operatorResource(status), resource, ...down.map(nodeResource)],
          steps: [
            {
              text: t('Look at the DaemonSet'),
              url: consolePath(resource),
              command: ocOn('describe', resource),
            },
            {
              text: t('Find the pod that is not ready, and repair it or its node'),
              url: podsPath(namespace),
              command: oc('-n', namespace, 'get', 'pods', '-o', 'wide'),
            },
          ],
          evidence: [status.trouble && conditionText(status.trouble)],
          explains: troubleOfOperators([status.name]),
        },
      ];
    });
  },
};
