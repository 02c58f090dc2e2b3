import { choiceAt } from '../dice';
import type { Plan } from '../plan/plan';
import { NEVER } from '../spans';
import { adminGateOf } from './admin-gate';
import { addImpossibleBudget, addReplicaWaits } from './applications';
import { platformDaemonSets } from './daemon-sets';
import { platformDeployments } from './deployments';
import type { Scene } from './scene';
import { addStaticPods } from './static-pods';

function leaveUnprepared(scene: Scene): void {
  const span = { from: -3000, until: NEVER };
  const workers = scene.nodes.filter(({ roles, windows }) => roles.includes('worker') && !windows);
  scene.version.unacknowledged.push(span);
  scene.version.notUpgradeable.push({
    ...span,
    reason: 'AdminAckRequired',
    message: adminGateOf(scene.origin.version).text,
  });
  addImpossibleBudget(scene, choiceAt(workers, 0.3, 'worker'), NEVER);
  choiceAt(workers, 0.7, 'worker').cordons.push(span);
}

/** Fills a planned cluster with its pods and budgets. */
export function setScene(plan: Plan, usualMinutes: number): Scene {
  const scene: Scene = {
    ...plan,
    usualMinutes,
    version: {
      requests: [],
      overrides: [],
      refusals: [],
      invalid: [],
      notUpgradeable: [],
      failures: [],
      outages: [],
      unacknowledged: [],
    },
    deployments: platformDeployments(plan),
    daemonSets: platformDaemonSets(plan),
    pods: [],
    budgets: [],
    events: [],
    alerts: [],
    drainErrors: new Map(),
    extras: [],
  };
  addStaticPods(scene);
  addReplicaWaits(scene);
  if (plan.settings.unprepared) leaveUnprepared(scene);
  return scene;
}
