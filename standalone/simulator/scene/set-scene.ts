import type { Plan } from '../plan/plan';
import { addAddOns } from './add-ons';
import { addReplicaWaits } from './applications';
import { platformDaemonSets } from './daemon-sets';
import { addDatabase } from './database';
import { platformDeployments } from './deployments';
import { addImageBuilds } from './image-builds';
import { addLastUpdate } from './last-update';
import { addManyApplications } from './many-applications';
import { addUnmanagedOperator } from './overrides';
import type { Scene } from './scene';
import { addStaticPods } from './static-pods';

/** Fills a planned cluster with its pods and budgets. */
export function setScene(plan: Plan): Scene {
  const scene: Scene = {
    ...plan,
    usualMinutes: addLastUpdate(plan),
    version: {
      requests: [],
      overrides: [],
      refusals: [],
      invalid: [],
      notUpgradeable: [],
      failures: [],
      outages: [],
      unacknowledged: [],
      risky: [],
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
  addImageBuilds(scene);
  addAddOns(scene);
  if (plan.settings.kind === 'idle') addDatabase(scene);
  addManyApplications(scene);
  addUnmanagedOperator(scene);
  return scene;
}
