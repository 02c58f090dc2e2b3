import type { NodePlan, OperatorPlan, Plan } from '../plan/plan';
import { componentImage } from '../releases';
import { NEVER, type Span } from '../spans';
import { EVICTION_DELAY } from './deployments';
import { mastersOf, operatorsNamed, type PodPlan, type Scene } from './scene';

export const STATIC_POD_OPERATORS = ['etcd', 'kube-apiserver', 'kube-controller-manager', 'kube-scheduler'];
export const OLD_REVISION = 11;

/** When each control plane node gets the operator's new revision, one after another. */
export function installSpans(plan: Plan, operator: OperatorPlan): Span[] {
  const run = operator.runs.at(-1);
  const masters = mastersOf(plan);
  if (!run || plan.settings.kind === 'install') return masters.map(() => ({ from: NEVER, until: NEVER }));
  // A migration does not wait for the rollout, which then takes its usual time.
  const minutes = plan.settings.kind === 'multi-arch' ? operator.minutes : run.minutes;
  const from = (index: number): number =>
    plan.pass(`operator/${operator.name}`, run.deployed + minutes * (0.1 + (0.9 * index) / masters.length));
  return masters.map((_, index) => ({ from: from(index), until: from(index + 1) }));
}

function podsOn(scene: Scene, operator: OperatorPlan, node: NodePlan, install: Span): PodPlan[] {
  const { name, runs } = operator;
  const { settled } = scene.clock;
  const image = componentImage(scene.origin, name);
  const newImage = componentImage(runs.at(-1)?.release ?? scene.origin, name);
  const base = { namespace: `openshift-${name}`, node, image, gone: NEVER };
  const installer = (suffix: string, created: number, code: number): PodPlan => ({
    ...base,
    name: `installer-${suffix}-${node.name}`,
    labels: { app: 'installer' },
    container: 'installer',
    created,
    ready: created + 0.05,
    exit: { at: created + 0.3, code },
    gone: node.cordoned + EVICTION_DELAY,
  });
  const owner = { apiVersion: 'v1', kind: 'Node', name: node.name };
  const mirror = { ...base, name: `${name}-${node.name}`, labels: { app: name }, container: name, owner };
  const swapped = install.until === NEVER ? NEVER : (install.from + install.until) / 2;
  const revision = OLD_REVISION + 1;
  const retries = scene.random.chance(`${name}/${node.name}/installer`, 0.15);
  return [
    {
      ...mirror,
      created: settled,
      ready: settled + 0.5,
      gone: swapped,
      oldRestarts: settled < -60 ? 2 : undefined,
    },
    { ...mirror, image: newImage, created: swapped, ready: Math.min(swapped + 1, install.until) },
    installer(`${OLD_REVISION}`, settled, 0),
    installer(`${revision}`, install.from, retries ? 1 : 0),
    ...(retries ? [installer(`${revision}-retry-1`, install.from + 0.4, 0)] : []),
  ];
}

function addGuards(scene: Scene, { name }: OperatorPlan): void {
  const masters = mastersOf(scene);
  const namespace = `openshift-${name}`;
  const labels = { app: 'guard' };
  const pods = masters.flatMap((node): PodPlan[] => {
    const image = componentImage(scene.origin, name);
    const guard = { namespace, name: `${name}-guard-${node.name}`, labels, container: 'guard', image, node };
    const { settled } = scene.clock;
    return [
      { ...guard, created: settled, ready: settled + 0.5, gone: node.cordoned + EVICTION_DELAY },
      { ...guard, created: node.done, ready: node.done + 0.4, gone: NEVER },
    ];
  });
  scene.pods.push(...pods);
  scene.budgets.push({
    namespace,
    name: `${name}-guard-pdb`,
    labels,
    limit: { minAvailable: masters.length - 1 },
    pods,
  });
}

/** The control plane's mirror pods, their installers, and the guards that protect its quorum. */
export function addStaticPods(scene: Scene): void {
  const masters = mastersOf(scene);
  for (const operator of operatorsNamed(scene, STATIC_POD_OPERATORS)) {
    installSpans(scene, operator).forEach((install, index) => {
      const node = masters[index];
      if (node) scene.pods.push(...podsOn(scene, operator, node, install));
    });
    if (masters.length > 1) addGuards(scene, operator);
  }
}
