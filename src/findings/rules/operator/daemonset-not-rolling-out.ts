import { podsIn } from '../../../cluster/queries';
import { read } from '../../../cluster/snapshot';
import { latest } from '../../../cluster/time';
import { reachedBy } from '../../../update/operator-times';
import { oc, ocOn } from '../../commands';
import { consolePath, podsPath } from '../../console-paths';
import { type Draft, nodeResource, operatorResource, resourceOf, type Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { calledOverdue, troubleSeverity } from '../../operator-trouble';
import { advanceOf, lastPodReplacedAt, rollingDaemonSets } from '../../operator-workloads';
import { nameList, sentences } from '../../phrases';
import { troubleOfOperators } from '../../symptoms';

const MAX_NODES_LISTED = 5;

export const daemonSetNotRollingOut: Rule = {
  id: 'daemonset-not-rolling-out',
  about: 'A DaemonSet of an updating operator has pods left to replace, and has stopped replacing them.',
  find(context) {
    const { update, snapshot, now, t } = context;
    return update.operators.flatMap((status): Draft[] => {
      if (status.state !== 'updating' || update.stage !== 'operators' || update.kind === 'install') return [];
      const [daemonSet] = rollingDaemonSets(status, snapshot);
      const namespace = daemonSet?.metadata.namespace ?? '';
      // Without its pods, a slow rollout cannot be told from a stopped one.
      if (!daemonSet || read(snapshot, podsIn(namespace)).state !== 'ready' || advanceOf(status, context))
        return [];

      const since = latest([lastPodReplacedAt(status, context), reachedBy(status, update, snapshot)]);
      const isHung =
        status.trouble?.reason?.includes('RolloutHung') === true ||
        troubleSeverity(status, context) !== 'info';
      const isOverdue =
        calledOverdue(context).includes(status.name) ||
        severityAfter(GRACE.silentOperator, since, now) !== 'info';
      if (!isHung && !isOverdue) return [];
      const resource = resourceOf('DaemonSet', daemonSet);
      const down = update.nodes.filter(({ config }) => !config.ready).slice(0, MAX_NODES_LISTED);
      return [
        {
          severity: 'danger',
          title: t('A DaemonSet of operator {{name}} does not roll out', { name: status.name }),
          detail: sentences(
            t('DaemonSet {{name}} has updated {{done}} of {{total}} pods, and has stopped.', {
              name: resource.name,
              done: daemonSet.status?.updatedNumberScheduled ?? 0,
              total: daemonSet.status?.desiredNumberScheduled,
            }),
            down.length > 0 &&
              t('It likely waits for {{names}}, where no pod can start: not ready.', {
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
          explains: troubleOfOperators([status.name]),
        },
      ];
    });
  },
};
