// A hosted cluster's control plane, most of its operators and all that updates its nodes are on its
// management cluster. Rules give the steps for a standalone cluster, and these are fitted here, in one place.
import { uniqueBy } from '../cluster/ordering';
import type { Resource } from '../cluster/resource';
import { OPERATOR_HOMES } from '../cluster/run-levels';
import type { Translate } from '../cluster/translate';
import type { Finding, Step } from './finding';

const RUN_IN_GUEST = new Set([
  'console',
  'insights',
  'kube-storage-version-migrator',
  'monitoring',
  'openshift-samples',
  'service-ca',
]);

const MANAGEMENT_DEPLOYMENTS = new Set([
  'cluster-version-operator',
  ...[...OPERATOR_HOMES].flatMap(([name, { deployment }]) => (RUN_IN_GUEST.has(name) ? [] : [deployment])),
]);

const ABOUT_NODE_POOL =
  / (-n openshift-machine-(config-operator|api) |machine(config|os|set|healthcheck)?(pool|node|build)?s?[ /.])/;

// The management cluster overwrites whatever is requested in the guest's ClusterVersion.
const ABOUT_CONTROL_PLANE =
  / (adm upgrade|(patch|edit) clusterversion|-n openshift-(cluster-version|etcd|(kube-)?apiserver|oauth-apiserver|authentication|(kube-)?controller-manager|kube-scheduler) )/;

export const lookAtNodePool = (t: Translate): Step => ({
  text: t(
    "On the management cluster, read the conditions of the NodePool and of its Machines. On a managed service, use the provider's tools.",
  ),
});

const lookAtHostedCluster = (t: Translate): Step => ({
  text: t(
    'On the management cluster, read the conditions of the HostedCluster, and check the pods of its control plane. On a managed service, ask the provider.',
  ),
});

function fitted(step: Step, t: Translate): Step {
  const command = `${step.command ?? ''} `;
  if (ABOUT_NODE_POOL.test(command)) return lookAtNodePool(t);
  const deployment = / deployments?(?:\.apps)?\/(\S+)/.exec(command)?.[1] ?? '';
  return ABOUT_CONTROL_PLANE.test(command) || MANAGEMENT_DEPLOYMENTS.has(deployment)
    ? lookAtHostedCluster(t)
    : step;
}

export function withHostedSteps(finding: Finding, t: Translate): Finding {
  const steps = uniqueBy(
    finding.steps.map((step) => fitted(step, t)),
    ({ text, command }) => `${text} ${command ?? ''}`,
  );
  return {
    ...finding,
    steps,
    ...(finding.parts && { parts: finding.parts.map((part) => withHostedSteps(part, t)) }),
  };
}

const existsInGuest = ({ kind, name }: Resource): boolean =>
  kind !== 'MachineConfigPool' && !(kind === 'Deployment' && MANAGEMENT_DEPLOYMENTS.has(name));

/** Only after folding, for which a NodePool stands in as a MachineConfigPool. */
export const withHostedResources = (finding: Finding): Finding => ({
  ...finding,
  resources: finding.resources.filter(existsInGuest),
  symptoms: finding.symptoms.map(withHostedResources),
});
