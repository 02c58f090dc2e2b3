import { nodeAwaiting } from '../../cluster/certificate-request';
import { conditionsOf } from '../../cluster/conditions';
import { nameList, sentences } from '../../cluster/format';
import type { CertificateSigningRequest } from '../../cluster/objects';
import { unique } from '../../cluster/ordering';
import { nodeResource, resourceOf } from '../../cluster/resource';
import { earliest, parseTime, type Time } from '../../cluster/time';
import { oc } from '../advice/commands';
import { GRACE, severityAfter } from '../grace';
import type { Check } from './check';

const NODE_SIGNERS = ['kubernetes.io/kubelet-serving', 'kubernetes.io/kube-apiserver-client-kubelet'];
const MAX_LISTED = 20;

const askedAt = ({ metadata }: CertificateSigningRequest): Time => parseTime(metadata.creationTimestamp);

export const pendingCertificates: Check = {
  id: 'next-certificate-pending',
  about: "A node's CertificateSigningRequest has waited for approval for minutes.",
  scope: 'any',
  label: (t) => t('Node certificates'),
  gaps: ({ certificates }) => certificates.gaps,
  find({ evidence, now, t }) {
    const requests = [...evidence.certificates.pending.values()]
      .flat()
      .filter(
        (request) =>
          conditionsOf(request).length === 0 &&
          NODE_SIGNERS.includes(request.spec?.signerName ?? '') &&
          severityAfter(GRACE.certificateRequest, askedAt(request), now) !== 'info',
      );
    if (requests.length === 0) return [];
    const nodes = unique(requests.flatMap((request) => nodeAwaiting(request) ?? []));
    const listed = requests.slice(0, MAX_LISTED);
    const names = listed.map(({ metadata }) => `csr/${metadata.name}`);
    return [
      {
        severity: 'warning',
        title: t('{{count}} CertificateSigningRequests of nodes are pending', {
          count: requests.length,
          defaultValue_one: '{{count}} CertificateSigningRequest of a node is pending',
        }),
        detail: sentences(
          t('A node whose certificate expires cannot rejoin the cluster after its reboot.'),
          nodes.length > 0 && t('Requested for: {{names}}.', { names: nameList(nodes, t) }),
        ),
        since: earliest(requests.map(askedAt)),
        resources: [
          ...listed.map((request) => resourceOf('CertificateSigningRequest', request)),
          ...nodes.map((name) => nodeResource({ name })),
        ],
        steps: [
          {
            text: t('Check that each request really comes from your node'),
            command: oc('describe', ...names),
          },
          {
            text: t('Approve them. A second request from each node may follow.'),
            command: oc('adm', 'certificate', 'approve', ...names),
          },
        ],
      },
    ];
  },
};
