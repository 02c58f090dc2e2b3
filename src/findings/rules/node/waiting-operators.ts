import { conditionIf } from '../../../cluster/conditions';
import { namesIn } from '../../../cluster/messages/progress';
import { operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import type { OperatorEvidence } from '../../../evidence/operators';
import type { NodeStatus } from '../../../update/nodes';
import { isPodOf } from '../../../update/operator-times';
import type { Context } from '../../finding';
import { STATIC_POD_OPERATORS } from '../../node-outages';
import { progressOf, updatingOperators } from '../../operator-progress';

// dns counts the pods of its DaemonSets without saying that they are such.
const ABOUT_DAEMONS = /DaemonSet|(DNS|node-resolver) pods, want/i;

/** Its own pod is on one of those nodes, or it has stopped in a rollout that has to pass them. */
function waitsFor(nodes: readonly NodeStatus[], seen: OperatorEvidence, context: Context): boolean {
  const { status, pods, rollingDaemonSets } = seen;
  const { home, operator } = status;
  if (context.update.stage !== 'operators' || progressOf(seen, context)) return false;
  const message = conditionIf(operator, 'Progressing', 'True')?.message ?? '';
  const named = namesIn(message);
  const hosts = pods.flatMap((pod) => (home && isPodOf(home, pod) ? (pod.spec?.nodeName ?? []) : []));
  // One that is unhealthy is judged by its own words.
  const needsEveryMaster = STATIC_POD_OPERATORS.has(status.name) && !status.trouble;
  return (
    rollingDaemonSets.length > 0 ||
    ABOUT_DAEMONS.test(message) ||
    nodes.some(
      ({ name, controlPlane }) =>
        hosts.includes(name) ||
        named.has(name) ||
        (controlPlane && (needsEveryMaster || message.includes('NodeInstaller'))),
    )
  );
}

/** The updating operators that likely wait for those nodes, each followed by its unfinished DaemonSets. */
export const operatorsWaitingFor = (nodes: readonly NodeStatus[], context: Context): Resource[] =>
  updatingOperators(context)
    .filter((seen) => waitsFor(nodes, seen, context))
    .flatMap(({ status, rollingDaemonSets }) => [
      operatorResource(status),
      ...rollingDaemonSets.map((daemonSet) => resourceOf('DaemonSet', daemonSet)),
    ]);
