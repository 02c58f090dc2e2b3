import { changedAt, conditionText } from '../../../cluster/conditions';
import { errorIn } from '../../../cluster/messages/errors';
import { isBroken } from '../../../cluster/pod-fault';
import { nodeResource, operatorResource, resourceOf } from '../../../cluster/resource';
import type { ServiceEvidence } from '../../../evidence/services';
import { sentences } from '../../../shared/format';
import { unique } from '../../../shared/ordering';
import { isMoving } from '../../../update/nodes';
import { complaintOf } from '../../advice/operators';
import { podFaultDetail, podFaultEvidence, podFaultResources, podFaultSteps } from '../../advice/pods';
import { type Context, defineRule, type Draft, gravest } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { operatorMessage, troubleSeverity } from '../../operator-health';
import { listOf } from '../../phrases';
import { operatorSeverity } from './operator-faults';

const MAX_PODS_LISTED = 5;

function findingsFor({ provider, dependents }: ServiceEvidence, context: Context): Draft[] {
  const { update, now, t } = context;
  const { status } = provider;
  const severity = gravest(dependents.map((seen) => operatorSeverity(seen, context)));
  if (severity === 'info') return [];
  const away = new Set(
    update.nodes.filter((node) => isMoving(node) || !node.config.ready).map(({ name }) => name),
  );
  const faults = provider.faults.filter(
    (fault) =>
      (isBroken(fault) || fault.type === 'not-ready') &&
      !away.has(fault.pod.spec?.nodeName ?? '') &&
      severityAfter(GRACE.brokenPod, fault.since, now) !== 'info',
  );
  const [fault] = faults;
  // The network operator is degraded for many reasons that leave the network working.
  const admitsIt = status.trouble && (status.name !== 'network' || status.trouble.reason === 'RolloutHung');
  if (!fault && !admitsIt) return [];

  const statuses = dependents.map((seen) => seen.status);
  const hosts = unique(faults.flatMap(({ pod }) => pod.spec?.nodeName ?? []));
  const pods = faults.slice(0, MAX_PODS_LISTED).map(({ pod }) => resourceOf('Pod', pod));
  const complaint = complaintOf(status, context);
  // Pods crash when a disk is slow, but the disk is what to fix.
  const byPod = errorIn(status.trouble?.message)?.family === 'disk-slow' ? undefined : fault;
  const values = { name: status.name, node: hosts[0] };
  return [
    {
      severity: gravest([severity, troubleSeverity(status, context)]),
      title:
        hosts.length === 1
          ? t('Cluster Operator {{name}} fails on node {{node}}, and others depend on it', values)
          : t('Cluster Operator {{name}} is failing, and others depend on it', values),
      detail: sentences(
        byPod ? podFaultDetail(byPod, t) : complaint.meaning,
        t('The errors of these cluster Operators likely come from it: {{names}}.', {
          names: listOf(statuses, t),
        }),
        !byPod && operatorMessage(status, context),
      ),
      since: byPod ? byPod.since : changedAt(status.trouble),
      resources: [
        operatorResource(status),
        ...(hosts.length === 1 ? hosts.map((name) => nodeResource({ name })) : []),
        ...pods,
        ...(byPod ? podFaultResources(byPod) : complaint.resources),
      ],
      steps: byPod ? podFaultSteps(byPod, t) : complaint.steps,
      evidence: [...(fault ? podFaultEvidence(fault) : []), status.trouble && conditionText(status.trouble)],
      affects: [status, ...statuses].map(operatorResource),
    },
  ];
}

export const operatorDependencyFailing = defineRule({
  id: 'operator-dependency-failing',
  about:
    'The pod network, cluster DNS or etcd is failing, and other cluster Operators report the errors that this causes.',
  find: (context) => context.evidence.services.flatMap((service) => findingsFor(service, context)),
});
