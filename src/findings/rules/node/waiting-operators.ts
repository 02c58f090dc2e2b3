import { conditionIf } from '../../../cluster/conditions';
import { mentions } from '../../../cluster/messages/progress';
import { operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import type { NodeStatus } from '../../../update/nodes';
import { isPodOf } from '../../../update/operator-times';
import type { OperatorStatus } from '../../../update/operators';
import type { Context } from '../../finding';
import { STATIC_POD_OPERATORS } from '../../node-loss';
import { advanceOf, podsOfOperator, rollingDaemonSets } from '../../operator-workloads';

// dns counts the pods of its DaemonSets without saying that they are such.
const ABOUT_DAEMONS = /DaemonSet|(DNS|node-resolver) pods, want/i;

/** Its own pod is on one of those nodes, or it has stopped in a rollout that has to pass them. */
function waitsFor(nodes: readonly NodeStatus[], status: OperatorStatus, context: Context): boolean {
  const { update, snapshot } = context;
  const { home, operator, state } = status;
  if (state !== 'updating' || update.stage !== 'operators' || advanceOf(status, context)) return false;
  const message = conditionIf(operator, 'Progressing', 'True')?.message ?? '';
  const hosts = podsOfOperator(status, update, snapshot).flatMap((pod) =>
    home && isPodOf(home, pod) ? (pod.spec?.nodeName ?? []) : [],
  );
  // One that is unhealthy is judged by its own words.
  const needsEveryMaster = STATIC_POD_OPERATORS.has(status.name) && !status.trouble;
  return (
    rollingDaemonSets(status, snapshot).length > 0 ||
    ABOUT_DAEMONS.test(message) ||
    nodes.some(
      ({ name, controlPlane }) =>
        hosts.includes(name) ||
        mentions(message, name) ||
        (controlPlane && (needsEveryMaster || message.includes('NodeInstaller'))),
    )
  );
}

/** The updating operators that likely wait for those nodes, each followed by its unfinished DaemonSets. */
export const operatorsWaitingFor = (nodes: readonly NodeStatus[], context: Context): Resource[] =>
  context.update.operators
    .filter((status) => waitsFor(nodes, status, context))
    .flatMap((status) => [
      operatorResource(status),
      ...rollingDaemonSets(status, context.snapshot).map((daemonSet) => resourceOf('DaemonSet', daemonSet)),
    ]);
