import type { Scene, WorkloadPlan } from '../scene/scene';
import { edgesOf, NEVER, tally } from '../spans';
import { controlledBy, type Track } from '../track';
import { downtimeOf, lifeOf, replicaFailure } from './workloads';

const replicaSetsOf = (scene: Scene, deployment: WorkloadPlan): Track[] =>
  deployment.revisions.map(({ from, image }, index) => {
    const { namespace, name } = deployment;
    const hash = scene.random.hex(image, 9);
    const labels = { ...deployment.labels, 'pod-template-hash': hash };
    const replaced = deployment.revisions[index + 1]?.from ?? NEVER;
    const pods = deployment.pods.filter((pod) => pod.image === image);
    return {
      apiVersion: 'apps/v1',
      kind: 'ReplicaSet',
      namespace,
      name: `${name}-${hash}`,
      created: from,
      moments: () => [
        replaced,
        ...edgesOf([...pods.map(lifeOf), ...pods.flatMap(downtimeOf), ...(deployment.refusals ?? [])]),
      ],
      bodyAt(minute) {
        const replicas = tally(pods.map(lifeOf))(minute);
        const readyReplicas = replicas - tally(pods.flatMap(downtimeOf))(minute);
        const conditions = minute < replaced ? replicaFailure(scene, deployment, minute) : [];
        const owner = { apiVersion: 'apps/v1', kind: 'Deployment', namespace, name };
        return {
          metadata: { labels, ownerReferences: [controlledBy(scene.random, owner)] },
          spec: {
            replicas: minute < replaced ? (deployment.replicas ?? 1) : 0,
            selector: { matchLabels: labels },
            template: { metadata: { labels }, spec: { containers: [{ name, image }] } },
          },
          status: {
            replicas,
            ...(readyReplicas > 0 && { readyReplicas }),
            ...(conditions.length > 0 && { conditions }),
          },
        };
      },
    };
  });

export const replicaSetTracks = (scene: Scene): Track[] =>
  scene.deployments.flatMap((deployment) => replicaSetsOf(scene, deployment));
