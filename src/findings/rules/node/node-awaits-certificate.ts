import { nodeResource, resourceOf } from '../../../cluster/resource';
import { earliest, latest, parseTime } from '../../../shared/time';
import { isMoving } from '../../../update/nodes';
import { certificateSteps, MAX_REQUESTS_LISTED } from '../../advice/certificates';
import { readyEvidence } from '../../advice/nodes';
import { affectedByDownNodes, affectedByStuckNodes } from '../../affected';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { downSince } from '../../node-outages';
import { shortListOf } from '../../phrases';

export const nodeAwaitsCertificate = defineRule({
  id: 'node-awaits-certificate',
  about: 'A node is not ready, and its certificate requests await approval.',
  find(context) {
    const { update, evidence, now, t } = context;
    const { pending } = evidence.certificates;
    const nodes = update.nodes.filter(({ name, config }) => !config.ready && pending.has(name));
    if (nodes.length === 0 || update.stage === 'release' || update.kind === 'install') return [];
    const requests = nodes.flatMap(({ name }) => pending.get(name) ?? []);
    const askedAt = earliest(requests.map(({ metadata }) => parseTime(metadata.creationTimestamp)));
    const since = latest([askedAt, downSince(nodes)]);
    // A node can be ready without a serving certificate, so such a request proves nothing about a reboot.
    const isProven = requests.some(({ spec }) => spec?.signerName !== 'kubernetes.io/kubelet-serving');
    const severity = isProven
      ? severityAfter(GRACE.certificateRequest, since, now)
      : severityAfter(GRACE.nodeDown, downSince(nodes), now);
    if (!isProven && severity === 'info') return [];
    // Any other node matters only through its symptoms, such as a halted pool.
    const holds = nodes.some((node) => isMoving(node) || node.controlPlane);
    const listed = requests.slice(0, MAX_REQUESTS_LISTED);

    return [
      {
        severity: holds ? severity : 'info',
        title: t('Pending CertificateSigningRequests keep nodes {{nodes}} from rejoining', {
          count: nodes.length,
          nodes: shortListOf(nodes, t),
          defaultValue_one: 'Pending CertificateSigningRequests keep node {{nodes}} from rejoining',
        }),
        detail: isProven
          ? t(
              'The kubelet cannot become ready until its CertificateSigningRequest is approved, and nothing has approved it.',
            )
          : t(
              "Nothing has approved the kubelet's serving certificate. That is the likely cause, as the node has been down for long.",
            ),
        since,
        resources: [
          ...nodes.map(nodeResource),
          ...listed.map((request) => resourceOf('CertificateSigningRequest', request)),
        ],
        steps: certificateSteps(listed, context),
        evidence: nodes.slice(0, 3).map(readyEvidence),
        affects: [...affectedByDownNodes(nodes, context), ...affectedByStuckNodes(nodes, update)],
      },
    ];
  },
});
