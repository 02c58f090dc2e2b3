import { nodeAwaiting } from '../../cluster/certificate-request';
import { conditionsOf } from '../../cluster/conditions';
import type { CertificateSigningRequest } from '../../cluster/objects';
import { nodeResource, resourceOf } from '../../cluster/resource';
import { nameList, sentences } from '../../shared/format';
import { groupBy, unique } from '../../shared/ordering';
import { earliest, parseTime, type Time } from '../../shared/time';
import type { Update } from '../../update/update';
import { certificateSteps, MAX_REQUESTS_LISTED } from '../advice/certificates';
import type { Context, Draft } from '../finding';
import { GRACE, severityAfter } from '../grace';
import type { Check } from './check';

const NODE_SIGNERS = ['kubernetes.io/kubelet-serving', 'kubernetes.io/kube-apiserver-client-kubelet'];

const askedAt = ({ metadata }: CertificateSigningRequest): Time => parseTime(metadata.creationTimestamp);

const isNode = (name: string, { nodes }: Update): boolean => nodes.some((node) => node.name === name);

/** The machine approver leaves a stranger's request pending on purpose, and no update waits for it. */
function pending(requests: CertificateSigningRequest[], areStrangers: boolean, context: Context): Draft {
  const { update, t } = context;
  const names = unique(requests.flatMap((request) => nodeAwaiting(request) ?? []));
  const listed = requests.slice(0, MAX_REQUESTS_LISTED);
  return {
    severity: areStrangers ? 'info' : 'warning',
    title: areStrangers
      ? t('A machine that is no node of this cluster asks for a certificate')
      : t('{{count}} CertificateSigningRequests of nodes are pending', {
          count: requests.length,
          defaultValue_one: '{{count}} CertificateSigningRequest of a node is pending',
        }),
    detail: sentences(
      !areStrangers && t('A node whose certificate expires cannot rejoin the cluster after its reboot.'),
      names.length > 0 && t('Requested for: {{names}}.', { names: nameList(names, t) }),
    ),
    since: earliest(requests.map(askedAt)),
    resources: [
      ...listed.map((request) => resourceOf('CertificateSigningRequest', request)),
      ...names.filter((name) => isNode(name, update)).map((name) => nodeResource({ name })),
    ],
    steps: certificateSteps(listed, context),
  };
}

export const pendingCertificates: Check = {
  id: 'next-certificate-pending',
  about:
    "A node's CertificateSigningRequest has waited for approval for minutes. One for a machine that is no node is only a note.",
  scope: 'any',
  label: (t) => t('Node certificates'),
  gaps: ({ certificates }) => certificates.gaps,
  find(context) {
    const { update, evidence, now } = context;
    const requests = [...evidence.certificates.pending.values()]
      .flat()
      .filter(
        (request) =>
          conditionsOf(request).length === 0 &&
          NODE_SIGNERS.includes(request.spec?.signerName ?? '') &&
          severityAfter(GRACE.certificateRequest, askedAt(request), now) !== 'info',
      );
    const isStranger = (request: CertificateSigningRequest): boolean => {
      const name = nodeAwaiting(request);
      return name !== undefined && update.nodesState === 'ready' && !isNode(name, update);
    };
    return [...groupBy(requests, isStranger)].map(([areStrangers, group]) =>
      pending(group, areStrangers, context),
    );
  },
};
