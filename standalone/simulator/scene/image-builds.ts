import { choiceAt } from '../random';
import { buildName } from '../objects/layering';
import { componentImage } from '../releases';
import { steadyTrack } from '../track';
import { MACHINE_CONFIG_NAMESPACE } from './deployments';
import { mastersOf, type Scene } from './scene';

const PREFIX = 'machineconfiguration.openshift.io';

/** A build's labels are on its Job. Its pod has only those of any Job's pod. */
export function addImageBuilds(scene: Scene): void {
  for (const pool of scene.pools) {
    if (!pool.build) continue;
    const { from, until } = pool.build;
    const namespace = MACHINE_CONFIG_NAMESPACE;
    const job = { apiVersion: 'batch/v1', kind: 'Job', name: `build-${buildName(pool)}` };
    const labels = {
      [`${PREFIX}/on-cluster-layering`]: '',
      [`${PREFIX}/target-machine-config-pool`]: pool.name,
      [`${PREFIX}/machine-os-config`]: pool.name,
      [`${PREFIX}/rendered-machine-config`]: pool.newConfig,
    };
    const container = { name: 'image-build', image: componentImage(scene.origin, 'machine-config') };
    const template = { spec: { containers: [container], restartPolicy: 'Never' } };
    scene.extras.push(
      steadyTrack({ ...job, namespace }, pool.build, { metadata: { labels }, spec: { template } }),
    );
    scene.pods.push({
      namespace,
      name: `${job.name}-${scene.random.hex(job.name, 5)}`,
      labels: { 'job-name': job.name, 'batch.kubernetes.io/job-name': job.name },
      container: container.name,
      image: container.image,
      node: choiceAt(mastersOf(scene), 1),
      owner: job,
      created: from,
      ready: from + 0.2,
      gone: until,
    });
  }
}
