import { steadyTrack } from '../track';
import { applicationPod, atLimitAlert } from './applications';
import { type PodPlan, type Scene, sinceSettled, workersOf } from './scene';

const INSTANCES = 3;

/** A healthy CloudNativePG cluster. Its primary's budget always reads zero, and a cordon moves the primary. */
export function addDatabase(scene: Scene): void {
  const hosts = workersOf(scene).slice(0, INSTANCES);
  if (hosts.length < INSTANCES) return;
  const namespace = 'databases';
  const owner = { apiVersion: 'postgresql.cnpg.io/v1', kind: 'Cluster', name: 'accounts' };
  const labelsOf = (role: string): PodPlan['labels'] => ({
    'cnpg.io/cluster': owner.name,
    'cnpg.io/instanceRole': role,
  });
  const pods = hosts.map((node, index) => ({
    ...applicationPod(scene, node, namespace, 'postgres', `${owner.name}-${index + 1}`),
    labels: labelsOf(index === 0 ? 'primary' : 'replica'),
    owner,
  }));
  const budget = { namespace, owner, limit: { minAvailable: 1 } };
  scene.pods.push(...pods);
  scene.budgets.push(
    { ...budget, name: `${owner.name}-primary`, labels: labelsOf('primary'), pods: pods.slice(0, 1) },
    { ...budget, name: owner.name, labels: labelsOf('replica'), pods: pods.slice(1) },
  );
  scene.extras.push(
    steadyTrack({ ...owner, namespace }, sinceSettled(scene), {
      spec: { instances: INSTANCES },
      status: { instances: INSTANCES, readyInstances: INSTANCES, phase: 'Cluster in healthy state' },
    }),
  );
  scene.alerts.push(atLimitAlert(namespace, `${owner.name}-primary`, sinceSettled(scene)));
}
