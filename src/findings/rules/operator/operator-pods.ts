import { type PodFaultType, podOwner, sharedCauseOf } from '../../../cluster/pod-fault';
import { operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import { nameList, sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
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
  const count = new Set(group.flatMap((suspect) => suspect.judged.map((one) => one.fault.pod))).size;
  const resources = group.flatMap((suspect) => [
    operatorResource(suspect.status),
    ...workloadOf(suspect.judged[0], suspect.status),
    ...suspect.judged.slice(0, MAX_PODS_LISTED).map((one) => resourceOf('Pod', one.fault.pod)),
  ]);
  const role = own
    ? t("The Operator's own pod is failing, so its conditions may be out of date.")
    : t('A failing pod in a namespace of this Operator is the likely cause.');
  return {
    severity,
    title: title(nameList(names, t), names.length),
    detail: sentences(
      laggingSentence(status, t),
      group.length > 1 ? t('These Operators likely share one cause.') : role,
      count > 1 &&
        t('{{count}} pods have the same fault.', {
          count,
          defaultValue_one: '{{count}} pod has this fault.',
        }),
      severity === 'info' &&
        !status.trouble &&
        !operatorsReportedSlow(context.update, context.now).includes(status.name) &&
        t('Brief faults are common during an update.'),
      podFaultDetail(fault, t),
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
