import { changedAt, conditionText } from '../../../cluster/conditions';
import { consolePath, podsPath } from '../../../cluster/console-paths';
import { namesIn } from '../../../cluster/messages/progress';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import type { OperatorEvidence } from '../../../evidence/operators';
import { sentences } from '../../../shared/format';
import { latest, type Time } from '../../../shared/time';
import { operatorsReportedSlow } from '../../../update/awaited-operators';
import { oc, ocOn } from '../../advice/commands';
import { type Context, defineRule, type Draft, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { troubleSeverity } from '../../operator-health';
import { progressOf, updatingOperators } from '../../operator-progress';
import { listOf } from '../../phrases';

const MAX_NODES_LISTED = 5;

function severityOf(
  { status, podReadings }: OperatorEvidence,
  namespace: string,
  since: Time,
  context: Context,
): Severity {
  const { update, now } = context;
  const { trouble } = status;
  if (trouble?.reason?.includes('RolloutHung'))
    return severityAfter(GRACE.waitingPod, latest([changedAt(trouble), update.startedAt]), now);
  // Without its pods, a slow rollout cannot be told from a stopped one.
  if (!podReadings.some(({ query, state }) => query.namespace === namespace && state === 'ready'))
    return 'info';
  const isOverdue =
    operatorsReportedSlow(context.update, context.now).includes(status.name) ||
    severityAfter(GRACE.silentOperator, since, now) !== 'info';
  return isOverdue || troubleSeverity(status, context) !== 'info' ? 'danger' : 'info';
}

export const daemonSetNotRollingOut = defineRule({
  id: 'daemonset-not-rolling-out',
  about: 'A DaemonSet of an updating operator has pods left to replace, and has stopped replacing them.',
  find(context) {
    const { update, t } = context;
    if (update.stage !== 'operators' || update.kind === 'install') return [];
    return updatingOperators(context).flatMap((seen): Draft[] => {
      const { status, rollingDaemonSets: rolling } = seen;
      const named = namesIn(status.trouble?.message);
      const daemonSet = rolling.find(({ metadata }) => named.has(metadata.name)) ?? rolling[0];
      if (!daemonSet || progressOf(seen, context)) return [];
      const namespace = daemonSet.metadata.namespace ?? '';
      const since = latest([seen.lastPodReplacedAt, seen.reachedAt]);
      const severity = severityOf(seen, namespace, since, context);
      if (severity === 'info') return [];
      const resource = resourceOf('DaemonSet', daemonSet);
      const down = update.nodes
        .filter(({ config }) => !config.ready || config.pressure)
        .slice(0, MAX_NODES_LISTED);
      return [
        {
          severity,
          title: t('DaemonSet {{name}} of cluster Operator {{operator}} does not roll out', {
            name: resource.name,
            operator: status.name,
          }),
          detail: sentences(
            t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, and has stopped.', {
              name: resource.name,
              done: daemonSet.status?.updatedNumberScheduled ?? 0,
              total: daemonSet.status?.desiredNumberScheduled,
            }),
            down.length > 0 &&
              t(
                'It likely waits for these nodes, which are not ready or are short of disk space: {{names}}.',
                {
                  names: listOf(down, t),
                },
              ),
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
          affects: [operatorResource(status)],
        },
      ];
    });
  },
});
