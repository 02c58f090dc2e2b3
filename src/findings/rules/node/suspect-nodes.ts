// Nodes that read ready, and on which the platform's pods fail.
import type { ErrorFamily } from '../../../cluster/messages/errors';
import { namesIn } from '../../../cluster/messages/progress';
import type { OperatorEvidence } from '../../../evidence/operators';
import type { FaultyPod } from '../../../evidence/pod-faults';
import { groupBy } from '../../../shared/ordering';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { type Context, gravest, type Severity } from '../../finding';
import { faultsOf, operatorSeverity } from '../operator/operator-faults';

const OF_A_NODE = new Set<ErrorFamily>([
  'pod-network',
  'disk-full',
  'host-file',
  'dns',
  'no-answer',
  'pull-hangs',
]);

/** A crash or a failed pull with no known error is more likely the pod's own. */
const mayBeOfNode = ({ type, error }: FaultyPod): boolean =>
  error ? OF_A_NODE.has(error.family) : type === 'creating' || type === 'not-ready';

/** The one node that has all its failing pods, or else the one that its message names. */
function suspectOf(seen: OperatorEvidence, context: Context): NodeStatus | undefined {
  const faults = faultsOf(seen, context).map(({ fault }) => fault);
  if (faults.length === 0 && !seen.status.trouble) return undefined;
  const names =
    faults.length > 0
      ? new Set(faults.map(({ pod }) => pod.spec?.nodeName))
      : namesIn(seen.status.trouble?.message);
  const [node, another] = context.update.nodes.filter(({ name }) => names.has(name));
  return !another && faults.every(mayBeOfNode) ? node : undefined;
}

export interface Suspect {
  node: NodeStatus;
  /** The cluster Operators whose faults point to it. */
  group: [OperatorEvidence, ...OperatorEvidence[]];
  severity: Severity;
}

export function suspectNodes(context: Context): Suspect[] {
  if (context.update.nodes.length < 2) return [];
  const byNode = groupBy(context.evidence.operators.values(), (seen) => suspectOf(seen, context));
  return [...byNode].flatMap(([node, group]) => {
    // A node that is down or being updated has its own rules.
    if (!node?.config.ready || isMoving(node)) return [];
    const severity = gravest(group.map((seen) => operatorSeverity(seen, context)));
    const isLikely = group.length > 1 || node.config.pressure === 'DiskPressure';
    return isLikely && severity !== 'info' ? [{ node, group, severity }] : [];
  });
}
