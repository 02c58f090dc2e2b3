// Nodes that are down or left cordoned, and what a node's reboot would set off.
import { conditionIf, conditionOf } from '../../../cluster/conditions';
import { saysNoNodes } from '../../../cluster/messages/scheduler';
import { signatureOf } from '../../../cluster/messages/signature';
import type { ClusterObject } from '../../../cluster/objects';
import { isWindowsNode } from '../../../cluster/pool-membership';
import {
  nodeResource,
  operatorResource,
  qualifiedName,
  type Resource,
  resourceOf,
} from '../../../cluster/resource';
import { isAfter } from '../../../shared/time';
import { isLeftCordoned } from '../../../update/finish';
import { isMoving, type NodeStatus, poolFor, type Update } from '../../../update/update';
import type { Reader } from '../../reader';
import { type Facts, ownFault, possibleSymptom, withoutRequiring } from '../detector';
import { readMessage } from '../message';
import { operatorsWaitingFor } from '../operator/causes';
import type { OnPool } from '../pool/problems';
import { CERTIFICATE_DETECTORS } from './certificates';
import { downNodes, notableNodes, type OnNode, onNode, readDownNodeFaults, readyEvidence } from './evidence';

type OnDownNode = OnNode & { waiting: Resource[]; isOnNewConfig: boolean };
/** Stands for the NodePools of a hosted cluster, which it cannot see. */
export const NODE_POOLS: Resource = { kind: 'NodePool', name: '' };

/** Equal for nodes, of any pool, that have what is being rolled out and are down in the same way. */
function failureOnNewConfig(
  { name, node, progress, config }: NodeStatus,
  { update }: Reader,
): string | undefined {
  const { status = '', message = '' } = conditionOf(node, 'Ready') ?? {};
  // All silent nodes have the same message, so it counts only for a node that is in the middle of its own update.
  const isTelling = status === 'False' || config.step !== 'settled';
  const isSinceUpdate = isTelling && progress > 0 && isAfter(config.readyChangedAt, update.startedAt);
  return isSinceUpdate ? signatureOf(`${status} ${message}`, [name]) : undefined;
}

function downNode(node: NodeStatus, reader: Reader): Facts & OnDownNode {
  const waiting = isMoving(node) ? [] : operatorsWaitingFor(node, reader);
  // Ready=False comes from a kubelet that runs. With Unknown the message is only the controller's.
  const reported = conditionIf(node.node, 'Ready', 'False');
  const fault = readDownNodeFaults(reader).get(node);
  const message = readMessage(reported?.message, { node: node.name }, reader, 'host');
  const sharedCause = failureOnNewConfig(node, reader);
  return {
    ...onNode(node),
    fault,
    sharedCause,
    // Nodes that need different remedies do not share a finding.
    listedWith: fault?.type ?? message?.error?.id ?? 'unknown',
    isOnNewConfig: sharedCause !== undefined && fault !== undefined,
    related: [fault?.site.object, ...waiting],
    since: node.config.readyChangedAt,
    message,
    evidence: readyEvidence(node),
    waiting,
  };
}

export const NODE_HEALTH_DETECTORS = {
  /** A hosted cluster has no nodes, so the Operators that run pods in it cannot finish. */
  'hosted-without-nodes': ownFault('health', ({ update, later }) => {
    if (update.topology !== 'hosted' || update.nodes.length > 0) return [];
    // An empty list of nodes leaves nothing in a dump, so there only the scheduler's words tell.
    const words = later.map(({ fault, message }) => fault?.text ?? message?.text ?? '').find(saysNoNodes);
    const related = update.operators.filter(({ health }) => health !== 'healthy').map(operatorResource);
    const problem = { object: NODE_POOLS, related, since: update.startedAt, evidence: [words] };
    return update.nodesState === 'ready' || words ? [problem] : [];
  }),

  ...CERTIFICATE_DETECTORS,

  /** A node went down during its own update and has not returned. The cluster waits for it with no time limit. */
  'node-not-back': possibleSymptom<OnDownNode>('health', (context) =>
    downNodes(context)
      .filter(isMoving)
      .map((node) => ({ ...downNode(node, context), hasExpectedSymptoms: true })),
  ),

  /** A node that is not being updated is down. A worker is only a note, unless something waits for it. */
  'node-not-ready': possibleSymptom<OnDownNode>('health', (context) =>
    downNodes(context)
      .filter((node) => !isMoving(node) && !isWindowsNode(node.node))
      .map((node) => {
        const problem = downNode(node, context);
        const isAlike = (other: NodeStatus): boolean =>
          isMoving(other) && failureOnNewConfig(other, context) === problem.sharedCause;
        const alike = problem.sharedCause ? downNodes(context).find(isAlike) : undefined;
        const listedWith = [node.controlPlane, problem.listedWith].join();
        return { ...problem, waitsFor: alike && [nodeResource(alike)], listedWith };
      }),
  ),

  /** A node has its update, and is cordoned though it was not before the update. */
  'node-left-cordoned': ownFault<OnNode & OnPool>('progress', (context) =>
    notableNodes(context).flatMap((node) => {
      const pool = poolFor(node, context.update);
      if (pool?.unfinished !== false || !node.config.ready) return [];
      const problem = { ...onNode(node), pool, since: node.config.cordonedAt, listedWith: pool };
      return isLeftCordoned(node, context.update, context.now) ? problem : [];
    }),
  ),
};

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

/** A kind that is absent may only be missing from a dump, so the cluster Operator is what tells. */
export const hasMachineApi = ({ topology, operators, operatorsState }: Update): boolean =>
  topology !== 'hosted' &&
  (operatorsState !== 'ready' || operators.some(({ name }) => name === 'machine-api'));

/** The MachineHealthChecks that would replace a node that is not ready. */
export const activeHealthChecks = ownFault<{ check: ClusterObject }>('start', ({ ask, update }) =>
  ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update)).items.flatMap((check) => {
    const { metadata, spec, status } = check;
    const tests = spec?.unhealthyConditions ?? [];
    const isActive =
      metadata.annotations?.[PAUSED_ANNOTATION] === undefined && status?.expectedMachines !== 0;
    if (!isActive || !tests.some(({ type }) => type === 'Ready')) return [];
    const object = resourceOf('MachineHealthCheck', check);
    return {
      object,
      evidence: tests.map(({ type = '', status = '', timeout = '' }) => `${type}=${status}: ${timeout}`),
      acceptAs: qualifiedName(object),
      check,
    };
  }),
);

export const singleNodeOutage = ownFault<{ virtualMachines: string[] }>('start', (context) => {
  const { topology, nodes } = context.update;
  const node = nodes.find(({ controlPlane }) => controlPlane);
  if (topology !== 'single-node' || !node) return [];
  const virtualMachines = withoutRequiring(context)
    .ask({ kind: 'VirtualMachineInstance', listOnly: true })
    .items.filter(({ status }) => status?.phase === 'Running')
    .map((one) => qualifiedName(resourceOf('VirtualMachineInstance', one)));
  return [{ object: nodeResource(node), virtualMachines }];
});
