import { nameList, sentences } from '../../../cluster/format';
import { groupBy } from '../../../cluster/ordering';
import { type PodFaultType, podOwner, sharedCauseOf } from '../../../cluster/pod-fault';
import { operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import { earliest } from '../../../cluster/time';
import { operatorsReportedSlow } from '../../../update/awaited-operators';
import type { OperatorStatus } from '../../../update/operators';
import { podFaultDetail, podFaultEvidence, podFaultResources, podFaultSteps } from '../../advice/pods';
import { type Context, type Draft, SEVERITY_RANK } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { laggingSentence } from '../../operator-progress';
import { faultsOf, type OperatorFault } from './operator-faults';

const MAX_PODS_LISTED = 5;

function workloadOf({ fault: { pod }, own }: OperatorFault, { home }: OperatorStatus): Resource[] {
  const { namespace } = pod.metadata;
  const owner = podOwner(pod);
  if (own && home) return [{ kind: 'Deployment', name: home.deployment, namespace }];
  if (owner?.kind === 'ReplicaSet')
    return [{ kind: 'Deployment', name: owner.name.replace(/-[^-]{1,12}$/, ''), namespace }];
  return owner?.kind === 'DaemonSet' ? [{ kind: 'DaemonSet', name: owner.name, namespace }] : [];
}

interface Suspect {
  status: OperatorStatus;
  /** The gravest first. */
  judged: [OperatorFault, ...OperatorFault[]];
}

const gravestFirst = (a: OperatorFault, b: OperatorFault): number =>
  SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] || Number(b.own) - Number(a.own);

function suspectsOf(type: PodFaultType, context: Context): Suspect[] {
  return [...context.evidence.operators.values()]
    .flatMap((seen): Suspect[] => {
      const [first, ...rest] = faultsOf(seen, context)
        .filter(({ fault }) => fault.type === type)
        .sort(gravestFirst);
      return first ? [{ status: seen.status, judged: [first, ...rest] }] : [];
    })
    .sort((a, b) => SEVERITY_RANK[b.judged[0].severity] - SEVERITY_RANK[a.judged[0].severity]);
}

function draftOf(group: [Suspect, ...Suspect[]], title: Title, context: Context): Draft {
  const { t } = context;
  const [{ status, judged }] = group;
  const [{ fault, own, severity }] = judged;
  const names = group.map((suspect) => suspect.status.name);
  const others = new Set(group.flatMap((suspect) => suspect.judged.map((one) => one.fault.pod))).size - 1;
  const resources = group.flatMap((suspect) => [
    operatorResource(suspect.status),
    ...workloadOf(suspect.judged[0], suspect.status),
    ...suspect.judged.slice(0, MAX_PODS_LISTED).map((one) => resourceOf('Pod', one.fault.pod)),
  ]);
  const role = own
    ? t('This pod is the Operator itself, so its conditions may be out of date.')
    : t('It is the likely cause, since it runs in a namespace of this Operator.');
  return {
    severity,
    title: title(nameList(names, t), names.length),
    detail: sentences(
      podFaultDetail(fault, t),
      others > 0 &&
        t('{{count}} more pods have the same fault.', {
          count: others,
          defaultValue_one: '{{count}} more pod has the same fault.',
        }),
      group.length > 1 ? t('They likely share one cause.') : role,
      laggingSentence(status, t),
      severity === 'info' &&
        !status.trouble &&
        !operatorsReportedSlow(context.update, context.now).includes(status.name) &&
        t('Brief faults are common during an update.'),
    ),
    since: earliest(group.map((suspect) => suspect.judged[0].fault.since)),
    resources: [...resources, ...podFaultResources(fault)],
    steps: podFaultSteps(fault, t),
    evidence: podFaultEvidence(fault),
    affects: resources,
  };
}

type Title = (operators: string, count: number) => string;

/** One finding for each operator that holds up the update and has pods with that fault, or for several with one cause. */
export function operatorPodFindings(type: PodFaultType, title: Title, context: Context): Draft[] {
  const { update, now } = context;
  if (update.kind === 'install' && severityAfter(GRACE.install, update.startedAt, now) === 'info') return [];
  const groups = groupBy(
    suspectsOf(type, context),
    (suspect) => suspect.judged[0].fault.fullNodes[0] ?? sharedCauseOf(suspect.judged[0].fault) ?? suspect,
  );
  return [...groups.values()].map((group) => draftOf(group, title, context));
}
