import { API_RESOURCES, isApiKind, type Kind } from '../cluster/kinds';
import type { SourceState } from '../cluster/snapshot';
import type { Translate } from '../cluster/translate';
import type { Assessment } from './assess';
import { countedKinds } from './sources';

export interface MissingSource {
  kind: Kind;
  /** The verdict or the percent rests on it. */
  essential: boolean;
  text: string;
}

const benefits = (t: Translate): Record<Kind, string> => ({
  ClusterVersion: t('the update itself'),
  ClusterOperator: t('the state of each operator'),
  Node: t('the phase of each node'),
  MachineConfigPool: t('the progress of each pool'),
  MachineConfig: t("each node's OpenShift version"),
  Infrastructure: t("the cluster's topology"),
  MachineConfigNode: t("the times of a node's steps"),
  MachineOSConfig: t('which pools are layered'),
  MachineOSBuild: t('OS image builds'),
  ConfigMap: t('the keys of admin acknowledgements'),
  Deployment: t("the state of operators' Deployments"),
  DaemonSet: t('how far a DaemonSet has rolled out'),
  Pod: t('the pod behind a stuck operator or drain'),
  PodDisruptionBudget: t('the budget that blocks a drain'),
  Event: t('recent events, and the errors of a drain'),
  CertificateSigningRequest: t('nodes that wait for a certificate'),
  VirtualMachineInstance: t('virtual machines that cannot migrate'),
  Alert: t('related alerts and their runbooks'),
});

function textOf(kind: Kind, state: SourceState, t: Translate): string {
  const resource = isApiKind(kind)
    ? [API_RESOURCES[kind].plural, API_RESOURCES[kind].group].filter(Boolean).join('.')
    : t('alerts');
  const values = { resource, benefit: benefits(t)[kind] };
  if (state === 'forbidden')
    return t('You need permission to get, list and watch {{resource}}. That would add {{benefit}}.', values);
  if (state === 'partial')
    return t('Only some {{resource}} have been read. The rest would add {{benefit}}.', values);
  return t('No {{resource}} could be read. They would add {{benefit}}.', values);
}

/** What could not be read, and what it would add. Kinds that many clusters simply lack are left out. */
export function missingSources({ sources, snapshot, update, t }: Assessment): MissingSource[] {
  const essentials = countedKinds(update);
  const forbidden = new Set(
    [...snapshot.values()].filter(({ state }) => state === 'forbidden').map(({ query }) => query.kind),
  );
  return (Object.entries(sources) as [Kind, SourceState][])
    .map(([kind, state]) => ({
      kind,
      state: forbidden.has(kind) ? 'forbidden' : state,
      essential: essentials.includes(kind),
    }))
    .filter(
      ({ state, essential }) =>
        state === 'forbidden' ||
        state === 'failed' ||
        (essential && (state === 'absent' || state === 'partial')),
    )
    .map(({ kind, state, essential }) => ({ kind, essential, text: textOf(kind, state, t) }))
    .sort((a, b) => Number(b.essential) - Number(a.essential));
}
