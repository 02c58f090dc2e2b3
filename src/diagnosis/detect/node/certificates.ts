// Nodes, and machines, that wait for a certificate.
import { nodeAwaiting } from '../../../cluster/certificate-request';
import { changedTo, conditionsOf } from '../../../cluster/conditions';
import type { CertificateSigningRequest } from '../../../cluster/objects';
import { nodeResource, type Resource, resourceOf } from '../../../cluster/resource';
import { groupBy } from '../../../shared/ordering';
import { createdAt, earliest, hasLasted, latest, MINUTE } from '../../../shared/time';
import { nodeNamed, type NodeStatus } from '../../../update/update';
import { GRACE } from '../../grace';
import type { Reader } from '../../reader';
import { ownFault } from '../detector';
import { downNodes, type OnNode, onNode, readCertificates, readyEvidence } from './evidence';

export type OnRequests = Record<'requests', CertificateSigningRequest[]>;

const NODE_SIGNERS = ['kubernetes.io/kubelet-serving', 'kubernetes.io/kube-apiserver-client-kubelet'];
const MAX_REQUESTS = 20;
const requestResource = (request: CertificateSigningRequest): Resource =>
  resourceOf('CertificateSigningRequest', request);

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
  // A machine takes its name when it boots. Several may fall back to localhost, but a real name belongs to only one.
  const rebooted = silent.filter(({ config }) => config.step === 'rebooting');
  const nodes = rebooted.length > 0 ? rebooted : silent;
  if (host === 'localhost') return { nodes, isProven: nodes.length === 1 };
  return { nodes: nodes.length === 1 ? nodes : [], isProven: false };
}

export const CERTIFICATE_DETECTORS = {
  /** A node is not ready, and its certificate requests await approval. */
  'node-awaits-certificate': ownFault<OnNode & OnRequests & { isProven: boolean }>('health', (context) =>
    downNodes(context).flatMap((node) => {
      const requests = readCertificates(context).pending.get(node.name)?.slice(0, MAX_REQUESTS);
      if (!requests) return [];
      // A node can be ready without a serving certificate, so such a request proves nothing.
      const isProven = requests.some(({ spec }) => spec?.signerName !== 'kubernetes.io/kubelet-serving');
      const since = latest([earliest(requests.map(createdAt)), node.config.readyChangedAt]);
      const evidence = readyEvidence(node);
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
      return nodes.map((node) => ({
        ...onNode(node),
        related,
        since,
        evidence: readyEvidence(node),
        newName,
        isProven,
      }));
    }),
  ),
};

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
