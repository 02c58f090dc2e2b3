import { operatorResource } from '../../../cluster/resource';
import { oc } from '../../advice/commands';
import { type Context, defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { lookAtHost } from '../../hosted';

const NO_NODES = /no nodes available to schedule pods|\b0\/0 nodes are available/;

/** The scheduler's words, which tell where a dump cannot: an empty list of nodes leaves nothing in it. */
const schedulerWords = ({ update, evidence }: Context): string | undefined =>
  [
    ...[...evidence.operators.values()].flatMap(({ faults }) => faults.map(({ text }) => text)),
    ...update.operators.map(({ trouble }) => trouble?.message ?? ''),
  ].find((text) => NO_NODES.test(text));

export const hostedWithoutNodes = defineRule({
  id: 'hosted-without-nodes',
  about:
    'A hosted cluster has no nodes, so the operators that run pods in it cannot finish. The cause is in its NodePools.',
  find(context) {
    const { update, now, t } = context;
    if (update.topology !== 'hosted' || update.stage === 'release' || update.nodes.length > 0) return [];
    const words = schedulerWords(context);
    if (update.nodesState !== 'ready' && !words) return [];
    // The first nodes of a new cluster take as long as a slow reboot.
    const grace = update.kind === 'install' ? GRACE.nodeDown : GRACE.waitingPod;
    return [
      {
        severity: severityAfter(grace, update.startedAt, now),
        title: t('No NodePool has given this hosted cluster a node'),
        detail: t('The cluster Operators that run pods in the cluster cannot finish until a node joins.'),
        since: update.startedAt,
        resources: update.operators.filter(({ health }) => health !== 'healthy').map(operatorResource),
        steps: [
          lookAtHost('NodePool', t),
          {
            action: 'change-infrastructure',
            text: t('If there is no NodePool, or it has no replicas, create one or scale it up there.'),
          },
          { text: t('Look for CertificateSigningRequests that await approval'), command: oc('get', 'csr') },
        ],
        evidence: [words],
      },
    ];
  },
});
