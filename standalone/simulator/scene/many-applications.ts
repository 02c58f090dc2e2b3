import { choiceAt } from '../random';
import { applicationPod } from './applications';
import { type Scene, workersOf } from './scene';

const BUDGETS_IN_A_NAMESPACE = 4;

/** Shares the pods out over the budgets and the workers. The budgets that block are spread over the namespaces. */
export function addManyApplications(scene: Scene): void {
  if (!scene.settings.applications) return;
  const {
    pods: total,
    budgets,
    blocking,
    perNamespace = BUDGETS_IN_A_NAMESPACE,
  } = scene.settings.applications;
  const workers = workersOf(scene);
  for (let index = 0; index < budgets; index++) {
    const shareOf = (count: number): [number, number] => [
      Math.floor((index * count) / budgets),
      Math.floor(((index + 1) * count) / budgets),
    ];
    const [first, end] = shareOf(total);
    const [blockersBefore, blockersAfter] = shareOf(blocking);
    const namespace = `team-${Math.floor(index / perNamespace)}`;
    const app = `app-${index}`;
    const pods = Array.from({ length: end - first }, (_, replica) => {
      const node = workers[(first + replica) % workers.length] ?? choiceAt(workers, 0, 'worker');
      return applicationPod(scene, node, namespace, app, `${app}-6d8f7b9c4-${replica}`);
    });
    const revision = { from: scene.clock.settled, image: pods[0]?.image ?? '' };
    scene.deployments.push({
      namespace,
      name: app,
      labels: { app },
      revisions: [revision],
      pods,
      replicas: pods.length,
    });
    const limit = { maxUnavailable: blockersAfter > blockersBefore ? 0 : 1 };
    scene.budgets.push({ namespace, name: app, labels: { app }, limit, pods });
  }
}
