import type { NodePlan, Plan, Run } from '../plan/plan';
import { componentImage } from '../releases';
import { NEVER, spanAt } from '../spans';
import { mastersOf, type PodPlan, type WorkloadPlan } from './scene';

export const VERSION_OPERATOR = 'cluster-version-operator';
export const MACHINE_CONFIG_CONTROLLER = 'machine-config-controller';
export const MACHINE_CONFIG_NAMESPACE = 'openshift-machine-config-operator';
export const SIDECAR = 'kube-rbac-proxy';

/** On a hosted cluster the other operators run on the management cluster. */
const RUN_ON_HOSTED = /^(console|insights|monitoring|service-ca|kube-storage-version-migrator)$/;

/** How long after the cordon a drain evicts the pods that nothing protects. */
export const EVICTION_DELAY = 0.3;

export const revisionsOf = (
  plan: Plan,
  component: string,
  runs: readonly Run[],
): WorkloadPlan['revisions'] => [
  { from: plan.clock.settled, image: componentImage(plan.origin, component) },
  ...runs
    .filter(({ release }) => release !== plan.origin)
    .map(({ deployed, release }) => ({ from: deployed, image: componentImage(release, component) })),
];

/** One replica, replaced by each new revision and each drain of its node. */
export function deploymentOf(
  { random }: Plan,
  hosts: readonly NodePlan[],
  namespace: string,
  name: string,
  revisions: WorkloadPlan['revisions'],
): WorkloadPlan {
  const labels = { [name === MACHINE_CONFIG_CONTROLLER ? 'k8s-app' : 'app']: name };
  const pods: PodPlan[] = [];
  revisions.forEach(({ from, image }, index) => {
    const replaced = revisions[index + 1]?.from ?? NEVER;
    const hash = random.hex(image, 9);
    let created = from;
    while (created < replaced) {
      const key = `${name}/${pods.length}`;
      const open = hosts.filter((host) => !spanAt(host.cordons, created));
      const node = random.pick(key, open.length > 0 ? open : hosts);
      const evicted = node.cordoned + EVICTION_DELAY;
      const gone = Math.min(replaced, evicted > created ? evicted : NEVER);
      pods.push({
        namespace,
        name: `${name}-${hash}-${random.hex(key, 5)}`,
        labels: { ...labels, 'pod-template-hash': hash },
        container: name,
        sidecar: name === VERSION_OPERATOR ? undefined : SIDECAR,
        image,
        node,
        owner: { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: `${name}-${hash}` },
        created,
        ready: created + random.between(`${key}/ready`, 0.15, 0.4),
        gone,
        oldRestarts:
          created < -60 && random.chance(`${key}/restarts`, 0.3) ? random.whole(key, 1, 7) : undefined,
      });
      created = gone;
    }
  });
  return { namespace, name, labels, revisions, pods };
}

/** The Deployments of the operators, the version operator and the machine config controller. */
export function platformDeployments(plan: Plan): WorkloadPlan[] {
  const hosted = plan.settings.topology === 'hosted';
  const hosts = hosted ? plan.nodes.filter((node) => !node.windows) : mastersOf(plan);
  if (hosts.length === 0) return [];
  const deployments = plan.operators
    .filter(({ name }) => !hosted || RUN_ON_HOSTED.test(name))
    .map(({ name, namespace, deployment, runs }) =>
      deploymentOf(plan, hosts, namespace, deployment, revisionsOf(plan, name, runs)),
    );
  if (hosted) return deployments;
  const releases: WorkloadPlan['revisions'] = [
    { from: plan.clock.settled, image: plan.origin.image },
    ...plan.targets
      .filter(({ release }) => release !== plan.origin)
      .map(({ accepted, release }) => ({
        from: plan.pass('next-level', accepted + 0.2),
        image: release.image,
      })),
  ];
  const run = plan.operators.at(-1)?.runs.at(-1);
  const controllerRuns = run ? [{ ...run, deployed: plan.poolsTargeted - 0.5 }] : [];
  const controller = revisionsOf(plan, 'machine-config', controllerRuns);
  return [
    ...deployments,
    deploymentOf(plan, hosts, 'openshift-cluster-version', VERSION_OPERATOR, releases),
    deploymentOf(plan, hosts, MACHINE_CONFIG_NAMESPACE, MACHINE_CONFIG_CONTROLLER, controller),
  ];
}
