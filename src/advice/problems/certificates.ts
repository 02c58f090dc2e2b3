// For CertificateSigningRequests of nodes that nothing has approved.
import { nodeAwaiting } from '../../cluster/certificate-request';
import type { CertificateSigningRequest } from '../../cluster/objects';
import { groupBy, unique } from '../../shared/ordering';
import { nameList, sentences } from '../../shared/text';
import type { Context } from '../actions/action';
import { comesFromOwnNode } from '../actions/nodes';
import { ocOn } from '../commands';
import { changeInfrastructure, type Step } from '../steps';
import type { Advice } from './advice';
import { downNodeAdvice, lookAtMachine, mostDelicate } from './node-health';

/** Those that may be approved are kept apart from those that may not. */
function certificateSteps(all: readonly CertificateSigningRequest[], context: Context): Step[] {
  const groups = groupBy(
    all.slice(0, 20),
    (request) => comesFromOwnNode({ requests: [request] }, context)?.state,
  );
  return [...groups.values()].flatMap((requests): Step[] => {
    const others = requests.slice(1).map(({ metadata }) => `csr/${metadata.name}`);
    const command = ocOn('describe', { kind: 'csr', name: requests[0].metadata.name }, ...others);
    const text = context.t('Check that each request really comes from your node');
    return [
      { text, command },
      { action: 'approve-certificates', requests },
    ];
  });
}

export const CERTIFICATE_ADVICE = {
  'node-awaits-certificate'(lead, context) {
    const { all, subjects: nodes, t } = context;
    const isProven = all.some((problem) => problem.isProven);
    const requests = all.flatMap((problem) => problem.requests);
    return {
      title: isProven
        ? t('Pending CertificateSigningRequests keep {{nodes}} from rejoining', { nodes })
        : t('Pending CertificateSigningRequests may keep {{nodes}} from rejoining', { nodes }),
      detail: isProven
        ? t(
            'The kubelet cannot become ready until its CertificateSigningRequest is approved, and nothing has approved it.',
          )
        : t(
            "Nothing has approved the kubelet's serving certificate. That may be the cause, or only a sign that the node has been down for long.",
          ),
      steps: certificateSteps(requests, context),
      last: isProven ? [] : downNodeAdvice(mostDelicate(lead, all), context).steps,
    };
  },

  'node-name-changed': ({ node: { name }, newName, isProven }, { t }) => ({
    title: isProven
      ? t('Node {{name}} has likely come back under the name {{newName}}', { name, newName })
      : t('Node {{name}} is down, and may be the machine that asks to join as {{newName}}', {
          name,
          newName,
        }),
    detail: t(
      'Since it went silent, a machine has been asking for certificates under that name, which no node has. Unless it is a machine that you are adding, do not approve them: it would join as a second node, and the update would still wait for {{name}}.',
      { name },
    ),
    steps: [
      ...(isProven ? [] : lookAtMachine(t)),
      t("On the machine's console or over SSH, run hostnamectl to see its host name."),
      changeInfrastructure(
        t(
          'If that is not {{name}}, correct its DHCP reservation or reverse DNS record, or set it with hostnamectl set-hostname.',
          { name },
        ),
      ),
      {
        action: 'restart-machine',
        node: name,
        text: t('Then restart the machine, so that the kubelet takes the name.'),
      },
    ],
  }),
  'next-certificate-pending'({ requests, areStrangers }, context) {
    const { t } = context;
    const names = nameList(unique(requests.flatMap((request) => nodeAwaiting(request) ?? [])), t);
    return {
      title: areStrangers
        ? t('A machine that is no node of this cluster asks for a certificate')
        : t('{{count}} CertificateSigningRequests of nodes are pending', {
            count: requests.length,
            defaultValue_one: '{{count}} CertificateSigningRequest of a node is pending',
          }),
      detail: sentences(
        !areStrangers && t('A node whose certificate expires cannot rejoin the cluster after its reboot.'),
        names && t('Requested for: {{names}}.', { names }),
      ),
      steps: certificateSteps(requests, context),
    };
  },
} satisfies Advice;
