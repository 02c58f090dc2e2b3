import { changedAt } from '../../../cluster/conditions';
import { sentences } from '../../../cluster/format';
import type { ErrorFamily } from '../../../cluster/messages/errors';
import { namesIn } from '../../../cluster/messages/progress';
import { groupBy, unique } from '../../../cluster/ordering';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import { earliest } from '../../../cluster/time';
import type { OperatorEvidence } from '../../../evidence/operators';
import type { FaultyPod } from '../../../evidence/pod-faults';
import { isMoving, type NodeStatus } from '../../../update/nodes';
import { readRuntimeLog } from '../../advice/errors/pulls';
import { readKubeletLog } from '../../advice/nodes';
import { podFaultDetail, podFaultEvidence, podFaultSteps } from '../../advice/pods';
import { diskPressureAdvice } from '../../advice/scheduling';
import { type Context, defineRule, type Draft, gravest, type Step } from '../../finding';
import { operatorMessage } from '../../operator-health';
import { listOf } from '../../phrases';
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

function findingsFor(
  node: NodeStatus,
  group: [OperatorEvidence, ...OperatorEvidence[]],
  context: Context,
): Draft[] {
  const { t } = context;
  const { name, config } = node;
  const full = config.pressure === 'DiskPressure' ? diskPressureAdvice([name], t) : undefined;
  const severity = gravest(group.map((seen) => operatorSeverity(seen, context)));
  // A node that is down or being updated has its own rules.
  if (severity === 'info' || !config.ready || isMoving(node) || (group.length < 2 && !full)) return [];
  const statuses = group.map(({ status }) => status);
  const faults = group.flatMap((seen) => faultsOf(seen, context).map(({ fault }) => fault));
  const fault = faults.find(({ error }) => error) ?? faults[0];
  const restart: Step = {
    action: 'reboot-node',
    node: name,
    before: t('Fix what the logs name. Go on to a reboot only if they name nothing.'),
  };
  const byLogs = [readKubeletLog(name, t), readRuntimeLog(name, t), restart];
  const affected = [
    ...statuses.map(operatorResource),
    ...unique(faults.map(({ pod }) => pod))
      .slice(0, 10)
      .map((pod) => resourceOf('Pod', pod)),
  ];
  return [
    {
      severity,
      title: t('Pods of the platform fail on node {{name}}', { name }),
      detail: sentences(
        t(
          'The faults of these cluster Operators are all on this node, so the node is the likely cause: {{names}}.',
          {
            names: listOf(statuses, t),
          },
        ),
        full?.meaning,
        fault ? podFaultDetail(fault, t) : operatorMessage(group[0].status, context),
      ),
      since: earliest([
        ...faults.map(({ since }) => since),
        ...statuses.map(({ trouble }) => changedAt(trouble)),
      ]),
      resources: [nodeResource(node), ...affected],
      steps: full?.steps ?? (fault?.error ? podFaultSteps(fault, t) : byLogs),
      evidence: fault && podFaultEvidence(fault),
      affects: [nodeResource(node), ...affected],
    },
  ];
}

export const nodeFailsOperators = defineRule({
  id: 'node-fails-operators',
  about:
    'A node reads ready, but the failing pods or the messages of several cluster Operators all point to it.',
  find(context) {
    if (context.update.nodes.length < 2) return [];
    const byNode = groupBy(context.evidence.operators.values(), (seen) => suspectOf(seen, context));
    return [...byNode].flatMap(([node, group]) => (node ? findingsFor(node, group, context) : []));
  },
});
