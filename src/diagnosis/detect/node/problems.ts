import { nodeAwaiting } from '../../../cluster/certificate-request';
import {
  changedTo,
  conditionIf,
  conditionOf,
  conditionsOf,
  conditionText,
} from '../../../cluster/conditions';
import { type NodeFailure, nodeFailureIn, type NodeFailureType } from '../../../cluster/messages/nodes';
import { saysNoNodes } from '../../../cluster/messages/scheduler';
import { signatureOf } from '../../../cluster/messages/signature';
import { isWorking } from '../../../cluster/node-config';
import type { CertificateSigningRequest } from '../../../cluster/objects';
import { isWindowsNode } from '../../../cluster/pool-membership';
import { nodeResource, operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import { groupBy, unique } from '../../../shared/ordering';
import { createdAt, earliest, hasLasted, isAfter, latest, MINUTE } from '../../../shared/time';
import { isLeftCordoned } from '../../../update/finish';
import { failedAt } from '../../../update/node-steps';
import { hasTimedOut, isDraining } from '../../../update/nodes';
import { isMoving, nodeNamed, type NodeStatus, poolFor, type Update } from '../../../update/update';
import { GRACE } from '../../grace';
import { type Reader, readOnce } from '../../reader';
import { downSince, readWaits } from '../../waits';
import { type Detector, type Facts, ownFault, possibleSymptom } from '../detector';
import { readMessage } from '../message';
import { operatorsWaitingFor } from '../operator/causes';
import type { OnPool } from '../pool/problems';
import { downNodes, notableNodes, readCertificates, readDownNodeFaults, readNodes } from './evidence';

export interface OnNode {
  node: NodeStatus;
}

type OnDownNode = OnNode & { waiting: Resource[]; isOnNewConfig: boolean };
type OnFailedNode = OnNode & NodeFailure;
export type OnRequests = Record<'requests', CertificateSigningRequest[]>;

const NODE_SIGNERS = ['kubernetes.io/kubelet-serving', 'kubernetes.io/kube-apiserver-client-kubelet'];
const MAX_REQUESTS = 20;
/** Further causes of one type of failure share a finding. */
const MAX_CAUSES = 5;

/** Stands for the NodePools of a hosted cluster, which it cannot see. */
export const NODE_POOLS: Resource = { kind: 'NodePool', name: '' };

const requestResource = (request: CertificateSigningRequest): Resource =>
  resourceOf('CertificateSigningRequest', request);

const onNode = (node: NodeStatus): Facts & OnNode => ({ object: nodeResource(node), node, listedWith: true });

/** Equal for nodes, of any pool, that have what is being rolled out and are down in the same way. */
function failureOnNewConfig(
  { name, node, progress, config }: NodeStatus,
  { update }: Reader,
): string | undefined {
  const { status = '', message = '' } = conditionOf(node, 'Ready') ?? {};
  // Every silent node has the same message, so that tells only of one that has not returned from its own reboot.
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
    evidence: [`${node.name}: ${conditionText(conditionOf(node.node, 'Ready'))}`],
    waiting,
  };
}

/** The silent nodes that may be the machine which began to ask for certificates under this name. */
function nodesBehind(
  newName: string,
  askedAt: number,
  reader: Reader,
): { nodes: NodeStatus[]; isProven: boolean } {
  const silent = downNodes(reader).filter(({ node }) => {
    const lostAt = changedTo(node, 'Ready', 'Unknown') ?? Infinity;
    // A node is marked as lost up to a minute after it has gone, and a reboot can be quicker than that.
    return askedAt > lostAt - 2 * MINUTE && askedAt < lostAt + GRACE.nodeDown.warn * MINUTE;
  });
  const [host] = newName.split('.');
  const inOtherDomain = silent.filter(({ name }) => name.split('.')[0] === host);
  if (inOtherDomain.length > 0) return { nodes: inOtherDomain, isProven: true };
  // A machine takes its name when it boots. Any number of them may get none, but a real name is that of one.
  const rebooted = silent.filter(({ config }) => config.step === 'rebooting');
  const nodes = rebooted.length > 0 ? rebooted : silent;
  if (host === 'localhost') return { nodes, isProven: nodes.length === 1 };
  return { nodes: nodes.length === 1 ? nodes : [], isProven: false };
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

  /** A node is not ready, and its certificate requests await approval. */
  'node-awaits-certificate': ownFault<OnNode & OnRequests & { isProven: boolean }>('health', (context) =>
    downNodes(context).flatMap((node) => {
      const requests = readCertificates(context).pending.get(node.name)?.slice(0, MAX_REQUESTS);
      if (!requests) return [];
      // A node can be ready without a serving certificate, so such a request proves nothing.
      const isProven = requests.some(({ spec }) => spec?.signerName !== 'kubernetes.io/kubelet-serving');
      const since = latest([earliest(requests.map(createdAt)), node.config.readyChangedAt]);
      const { evidence } = downNode(node, context);
      return { ...onNode(node), related: requests.map(requestResource), since, evidence, requests, isProven };
    }),
  ),

  /** A node has gone silent, and since then a machine has been asking to join under a name that no node has. */
  'node-name-changed': ownFault<OnNode & { newName: string; isProven: boolean }>('health', (context) =>
    [...readCertificates(context).pending].flatMap(([newName, requests]) => {
      const { update } = context;
      const since = earliest(requests.map(createdAt)) ?? 0;
      if (!newName || nodeNamed(newName, update) || update.nodesState !== 'ready') return [];
      const { nodes, isProven } = nodesBehind(newName, since, context);
      const related = requests.slice(0, 3).map(requestResource);
      return nodes.map((node) => {
        const { evidence } = downNode(node, context);
        return { ...onNode(node), related, since, evidence, newName, isProven };
      });
    }),
  ),

  /** A node went down during its own update and has not returned. The cluster waits for it with no time limit. */
  'node-not-back': possibleSymptom<OnDownNode>('health', (context) =>
    downNodes(context)
      .filter(isMoving)
      .map((node) => downNode(node, context)),
  ),

  /** A node that is not being updated is down. A worker is only a note, unless something waits for it. */
  'node-not-ready': possibleSymptom<OnDownNode>('health', (context) =>
    downNodes(context)
      .filter((node) => !isMoving(node) && !isWindowsNode(node.node))
      .map((node) => {
        const problem = downNode(node, context);
        const alike = downNodes(context).filter(
          (other) =>
            problem.sharedCause &&
            isMoving(other) &&
            failureOnNewConfig(other, context) === problem.sharedCause,
        );
        return {
          ...problem,
          waitsFor: alike.slice(0, 1).map(nodeResource),
          listedWith: [node.controlPlane, problem.listedWith].join(),
        };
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

export const daemonDown = ownFault<OnNode>('progress', (context) =>
  [...readNodes(context).values()].flatMap(({ node, pods, daemon, daemonFault: fault }) => {
    if (!isMoving(node) || !node.config.ready || pods.items.length === 0) return [];
    // A daemon that is missing altogether shows as a node that was picked and never began.
    const isMissing =
      !daemon && node.config.step === 'starting' && !isWorking(node.node) && pods.state === 'ready';
    const pool = poolFor(node, context.update);
    // The pod is unready all through a reboot, so only the time since the node's return counts.
    const since = latest([fault ? fault.since : pool?.lastMovedAt, downSince(node, context)]);
    const problem = { ...onNode(node), fault, related: [fault?.site.object], since };
    return fault || isMissing ? { ...problem, listedWith: fault?.type ?? 'missing' } : [];
  }),
);

const readFailedNodes = readOnce((reader): (Facts & OnFailedNode)[] =>
  notableNodes(reader)
    .filter((node) => node.phase === 'failed' && !hasTimedOut(node))
    .map((node) => {
      const { name, config } = node;
      const failure = nodeFailureIn(config.reason, name);
      const image = failure.type === 'os-update' ? failure.subject : undefined;
      const message = readMessage(config.reason, { node: name, image }, reader, 'host');
      const at = failedAt(node, reader.update, readNodes(reader).get(name)?.records);
      return {
        ...onNode(node),
        ...failure,
        cause: message?.error ? [message.error.id, message.error.subject].join() : failure.cause,
        // The pool's condition may date from another node's failure, and no node fails before its own drain.
        since: at && latest([at, config.cordonedAt]),
        message,
        evidence: [`${name}: ${config.reason}`],
      };
    }),
);

const failedWith = (type: NodeFailureType): Detector<OnFailedNode> =>
  ownFault('progress', (context) => {
    const failures = readFailedNodes(context).filter((failure) => failure.type === type);
    const causes = unique(failures.map(({ cause }) => cause)).slice(0, MAX_CAUSES);
    return failures.map((failure) => ({ ...failure, listedWith: causes.indexOf(failure.cause) }));
  });

export const NODE_FAILURE_DETECTORS = {
  /** A node has failed because a managed file was changed on the host. */
  'node-file-changed': failedWith('file-changed'),
  /** A node has booted another OS image than the one it was given. */
  'node-wrong-os': failedWith('wrong-os'),
  /** A node cannot pull or apply its new OS image. */
  'node-os-update-failed': failedWith('os-update'),
  /** A MachineConfig holds a change that cannot be applied to a running node. */
  'node-config-unreconcilable': failedWith('unreconcilable'),
  /** A node's host refused to reboot. */
  'node-reboot-failed': failedWith('reboot'),
  /** A node waits to be uncordoned, and the machine config controller does not act. */
  'node-uncordon-failed': { ...failedWith('uncordon'), isPossibleSymptom: true },
  /** A node has failed for any other reason. */
  'node-failed': failedWith('other'),
};

export const stalledNodes = possibleSymptom<OnNode>('progress', (context) =>
  readWaits(context)
    .nodes.filter(({ node }) => node.config.ready && !isDraining(node))
    .map(({ node, since }) => ({ ...onNode(node), since })),
);

/** Those of nodes that are down belong to `node-awaits-certificate`. */
export const pendingCertificates = ownFault<OnRequests & { areStrangers: boolean }>('start', (context) => {
  const { update, now } = context;
  const { pending, missing } = readCertificates(context);
  context.require(missing);
  const nodeOf = (request: CertificateSigningRequest): NodeStatus | undefined =>
    nodeNamed(nodeAwaiting(request), update);
  const lasting = [...pending.values()]
    .flat()
    .filter((request) => conditionsOf(request).length === 0 && nodeOf(request)?.config.ready !== false)
    .filter(({ spec }) => NODE_SIGNERS.includes(spec?.signerName ?? ''))
    .filter((request) => hasLasted(createdAt(request), GRACE.certificateRequest.warn, now));
  // The machine approver leaves a stranger's request pending on purpose, and no update waits for it.
  const isStranger = (request: CertificateSigningRequest): boolean =>
    nodeAwaiting(request) !== undefined && update.nodesState === 'ready' && !nodeOf(request);
  return [...groupBy(lasting, isStranger)].map(([areStrangers, requests]) => ({
    object: requestResource(requests[0]),
    related: [
      ...requests.slice(0, MAX_REQUESTS).map(requestResource),
      ...requests.flatMap((request) => nodeOf(request) ?? []).map(nodeResource),
    ],
    since: earliest(requests.map(createdAt)),
    requests,
    areStrangers,
  }));
});

export const PAUSED_ANNOTATION = 'cluster.x-k8s.io/paused';

/** A kind that is absent may only be missing from a dump, so the cluster Operator is what tells. */
export const hasMachineApi = ({ topology, operators, operatorsState }: Update): boolean =>
  topology !== 'hosted' &&
  (operatorsState !== 'ready' || operators.some(({ name }) => name === 'machine-api'));

/** Those that would replace a node that is not ready. */
export const activeHealthChecks = ownFault('start', ({ ask, update }) =>
  ask({ kind: 'MachineHealthCheck' }, hasMachineApi(update)).items.flatMap((check) => {
    const { metadata, spec, status } = check;
    const tests = spec?.unhealthyConditions ?? [];
    const isActive =
      metadata.annotations?.[PAUSED_ANNOTATION] === undefined && status?.expectedMachines !== 0;
    if (!isActive || !tests.some(({ type }) => type === 'Ready')) return [];
    return {
      object: resourceOf('MachineHealthCheck', check),
      evidence: tests.map(({ type = '', status = '', timeout = '' }) => `${type}=${status}: ${timeout}`),
      acceptAs: `${metadata.namespace ?? ''}/${metadata.name}`,
    };
  }),
);
