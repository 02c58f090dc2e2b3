// A random scenario for each seed. Any change here makes other scenarios, which have to be recorded anew.
import { Dice } from './dice';
import type { Draft, Hazard } from './draft';
import {
  barePods,
  crashingReplica,
  harmless,
  impossibleBudget,
  job,
  quota,
  stuckTerminating,
} from './other-hazards';
import {
  antiAffinity,
  hostPort,
  nodeAffinity,
  nodeSelector,
  podAffinity,
  room,
  spread,
  taints,
  volumes,
} from './placement-hazards';
import type { Cluster, Scenario, Step } from './scenario';
import { deadWebhook, liveWebhook } from './webhook-hazard';
import { type Budget, objectsOf, type Workload } from './workload';

/** The first workload takes these in turn, so that any 20 seeds in a row try them all. */
const MAIN_HAZARDS = [
  ...[nodeSelector, liveWebhook, spread, quota, room, volumes, podAffinity, liveWebhook, taints],
  ...[
    antiAffinity,
    quota,
    nodeAffinity,
    liveWebhook,
    spread,
    stuckTerminating,
    room,
    crashingReplica,
    barePods,
  ],
  ...[deadWebhook, volumes],
];
/** For the other workloads. Several of these can share a cluster. */
const SIDE_HAZARDS = [
  ...[harmless, job, barePods, nodeSelector, nodeAffinity, podAffinity],
  ...[antiAffinity, hostPort, hostPort, spread, volumes, quota],
];
const MASTERS = 3;

function randomCluster(dice: Dice): Cluster {
  const workers = dice.pick(0, 0, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 4, 5, 6);
  const [role, count] = workers > 0 ? ['worker', workers] : ['master', MASTERS];
  const hosts = Array.from({ length: count }, (_, index) => `${role}-${index}`);
  const cores = dice.pick(4, 8, 16);
  return {
    workers,
    zones: Math.min(count, dice.pick(1, 2, 3, 3, 3)),
    cpu: `${cores * 1000 - 500}m`,
    memory: `${cores * 3800}Mi`,
    maxUnavailable: dice.pick(1, 1, 2),
    storage: dice.pick('zonal', 'local', 'shared'),
    nodes: Object.fromEntries(hosts.map((host) => [host, { labels: {} }])),
  };
}

/** One of the four ways to say that so many pods may be down. */
function budgetAllowing(dice: Dice, down: number, replicas: number): Budget {
  // The disruption controller rounds a percentage up.
  const percent = (pods: number): string => `${Math.floor((100 * pods) / replicas)}%`;
  return dice.pick<Budget>(
    { maxUnavailable: down },
    { minAvailable: replicas - down },
    { maxUnavailable: percent(down) },
    { minAvailable: percent(replicas - down) },
  );
}

function addWorkload(draft: Omit<Draft, 'workload'>, name: string, hazard: Hazard): [Step, string] {
  const { dice, isTight } = draft;
  const workload: Workload = {
    name,
    kind: dice.pick('Deployment', 'Deployment', 'StatefulSet'),
    replicas: dice.pick(2, 2, 3, 3, 4),
    requests: dice.pick(undefined, { cpu: '20m', memory: '64Mi' }),
    startsInOrder: dice.chance(0.3),
  };
  const how = hazard({ ...draft, workload });
  // The budget comes last, since it depends on the replicas. A hazard may have chosen one, or none.
  if (!('budget' in workload) && (isTight || dice.chance(0.9))) {
    const down = workload.replicas > 2 && dice.chance(isTight ? 0.1 : 0.3) ? 2 : 1;
    workload.budget = budgetAllowing(dice, down, workload.replicas);
  }
  const budget = workload.budget ? JSON.stringify(workload.budget) : 'no budget';
  return [
    { namespace: name, objects: objectsOf(workload), quiet: 1 },
    `${workload.kind} ${name} (${workload.replicas} pods, ${budget}) ${how}.`,
  ];
}

/** Lets the last step wait until every pod has started. */
const settled = (steps: Step[]): Step[] =>
  steps.map((step) => (step === steps.at(-1) ? { ...step, quiet: 4 } : step));

export function generateScenario(seed: number): Scenario {
  const dice = new Dice(seed);
  const cluster = randomCluster(dice);
  const steps: Draft['steps'] = { before: [], after: [], last: [] };
  const draft = { dice, cluster, hosts: Object.keys(cluster.nodes), steps };

  const main = MAIN_HAZARDS[seed % MAIN_HAZARDS.length] ?? harmless;
  const workloads = [addWorkload({ ...draft, isTight: dice.chance(0.58) }, 'shop', main)];
  for (const name of ['queue', 'search'].slice(0, dice.pick(0, 1, 1, 2))) {
    const hazard = dice.chance(0.04) ? impossibleBudget : dice.pick(harmless, ...SIDE_HAZARDS);
    workloads.push(addWorkload({ ...draft, isTight: dice.chance(0.1) }, name, hazard));
  }
  return {
    about: workloads.map(([, about]) => about).join(' '),
    cluster,
    steps: [...steps.before, ...settled(workloads.map(([step]) => step)), ...steps.after, ...steps.last],
  };
}
