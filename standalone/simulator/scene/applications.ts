import type { NodePlan } from '../plan/plan';
import { NEVER } from '../spans';
import { EVICTION_DELAY } from './deployments';
import type { PodPlan, Scene } from './scene';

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
    const app = `shop-${scene.dice.hex(node.name, 4)}`;
    const pods = [0, 1].flatMap((replica): PodPlan[] => {
      const pod = (host: NodePlan): PodPlan =>
        applicationPod(
          scene,
          host,
          'shop',
          app,
          `${app}-6d8f7b9c4-${scene.dice.hex(app + String(replica) + host.name, 5)}`,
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

/** A lone replica under a budget that wants it always up. Returns the pod. */
export function addImpossibleBudget(scene: Scene, node: NodePlan, relaxed: number): PodPlan {
  const pod: PodPlan = {
    ...applicationPod(scene, node, 'payments', 'ledger', 'ledger-0'),
    owner: { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'ledger' },
    gone: relaxed + 0.1,
  };
  scene.pods.push(pod);
  const { namespace, labels } = pod;
  scene.budgets.push({ namespace, name: 'ledger', labels, limit: { minAvailable: 1 }, pods: [pod], relaxed });
  return pod;
}
