import type { NodePlan } from '../plan/plan';
import { after, NEVER, type Span } from '../spans';
import { deploymentOf, EVICTION_DELAY } from './deployments';
import { type AlertPlan, type PodPlan, type Scene, workersOf, type WorkloadPlan } from './scene';

/** A pod of one of the cluster's own applications, running since the last update. */
export function applicationPod(
  scene: Scene,
  node: NodePlan,
  namespace: string,
  app: string,
  name: string,
): PodPlan {
  const created = Math.max(scene.clock.settled, node.joined);
  return {
    namespace,
    name,
    labels: { app },
    container: app,
    image: `registry.example.com/${namespace}/${app}:2.4.1`,
    node,
    owner: { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: `${app}-6d8f7b9c4` },
    created,
    ready: created + 0.3,
    gone: NEVER,
  };
}

/** Two replicas on one node: the second may leave only once the first one's replacement is ready. */
export function addReplicaWaits(scene: Scene): void {
  for (const node of scene.nodes) {
    if (!node.replicaWait) continue;
    const { minutes, refuge } = node.replicaWait;
    const app = `shop-${scene.random.hex(node.name, 4)}`;
    const pods = [0, 1].flatMap((replica): PodPlan[] => {
      const pod = (host: NodePlan): PodPlan =>
        applicationPod(
          scene,
          host,
          'shop',
          app,
          `${app}-6d8f7b9c4-${scene.random.hex(app + String(replica) + host.name, 5)}`,
        );
      const evicted = node.cordoned + EVICTION_DELAY + replica * minutes;
      return [
        { ...pod(node), evicted, gone: evicted + 0.4 },
        { ...pod(refuge), created: evicted, ready: evicted + minutes - 0.05 },
      ];
    });
    scene.pods.push(...pods);
    scene.budgets.push({ namespace: 'shop', name: app, labels: { app }, limit: { maxUnavailable: 1 }, pods });
  }
}

/** One replica on the workers, which moves with each drain. */
export function addApplication(scene: Scene, namespace: string, name: string): WorkloadPlan {
  const revision = { from: scene.clock.settled, image: `registry.example.com/${namespace}/${name}:2.4.1` };
  const deployment = deploymentOf(scene, workersOf(scene), namespace, name, [revision]);
  scene.deployments.push(deployment);
  return deployment;
}

/** Fires for any budget that has allowed nothing for an hour, a healthy database's too. */
export const atLimitAlert = (namespace: string, budget: string, span: Span): AlertPlan => ({
  ...after(60, span),
  labels: {
    alertname: 'PodDisruptionBudgetAtLimit',
    severity: 'warning',
    namespace,
    poddisruptionbudget: budget,
  },
  summary: 'The pod disruption budget is preventing further disruption to pods.',
  runbook: 'cluster-kube-controller-manager-operator/PodDisruptionBudgetAtLimit',
});
