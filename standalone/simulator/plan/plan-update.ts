import { clockFor } from '../clock';
import { seededRandom } from '../random';
import { patchAfter, releaseOf } from '../releases';
import { latest, NEVER } from '../spans';
import type { Settings } from '../spec';
import { fleetOf } from './fleet';
import { type Hold, passWith } from './holds';
import { abandonFirstRuns, runInstall, runLevels } from './operator-runs';
import { payloadOf } from './payload';
import type { Plan, Target } from './plan';
import { rollPool } from './pool-rollout';

const REQUESTED = 0.5;

const lastOperatorDone = ({ operators }: Plan): number =>
  latest(
    operators.map(({ runs }) => runs.at(-1)?.done ?? 0),
    0,
  );

function rollPools(plan: Plan, due: number): void {
  for (const pool of plan.pools) rollPool(plan, pool, due);
  plan.poolsTargeted = Math.min(...plan.pools.map((pool) => pool.targeted));
  const required = plan.pools.filter((pool) => pool.controlPlane);
  plan.controlPlaneDone = Math.max(...required.map((pool) => pool.done));
  plan.finished = Math.max(...plan.pools.map((pool) => pool.done));
}

function aimAt(plan: Plan, target: Target): void {
  plan.targets.push(target);
  const managed = plan.operators.filter(({ name }) => name !== plan.settings.unmanagedOperator);
  runLevels(plan, managed, target);
}

function planRelease(plan: Plan): void {
  const { kind, from, to, pace, daemonMinutes } = plan.settings;
  const release = kind === 'multi-arch' ? releaseOf(from, 'Multi') : releaseOf(to);
  const accepted = plan.pass('release', REQUESTED + plan.random.between('load', 0.4, 0.9));
  aimAt(plan, { release, requested: REQUESTED, accepted });
  if (kind === 'retarget') {
    const requested =
      accepted +
      plan.random.between('retarget', 0.2, 0.7) *
        (lastOperatorDone(plan) - plan.settings.networkMinutes - pace);
    const second = { release: releaseOf(patchAfter(to, 1)), requested, accepted: requested + 0.6 };
    aimAt(plan, second);
    abandonFirstRuns(plan.operators, second.accepted);
  }
  const machineConfig = plan.operators.find(({ name }) => name === 'machine-config')?.runs.at(-1);
  if (machineConfig) {
    rollPools(plan, machineConfig.done + daemonMinutes);
    const degraded = plan.nodes.some(({ failures }) => failures.length > 0);
    machineConfig.done = degraded ? NEVER : plan.pass('operator/machine-config', plan.controlPlaneDone + 0.4);
  }
  // Run level 90 follows the last operator.
  plan.controlPlaneDone = lastOperatorDone(plan) + 0.3;
  plan.finished = machineConfig ? Math.max(plan.finished, plan.controlPlaneDone) : plan.controlPlaneDone;
}

function planInstall(plan: Plan): void {
  const target = { release: plan.origin, requested: plan.clock.born, accepted: plan.clock.born };
  plan.targets.push(target);
  runInstall(plan, plan.operators, target);
  plan.requested = 0;
  plan.finished = plan.controlPlaneDone = lastOperatorDone(plan) + 0.3;
}

/** The times of a whole update, with the given points held. */
export function planUpdate(settings: Settings, holds: readonly Hold[] = []): Plan {
  const context = {
    settings,
    random: seededRandom(settings.seed),
    clock: clockFor(settings),
    pass: passWith(holds),
  };
  const plan: Plan = {
    ...context,
    ...fleetOf(context),
    origin: releaseOf(settings.from),
    targets: [],
    operators: payloadOf(settings.topology).map((operator) => ({
      ...operator,
      runs: [],
      progressing: [],
      degraded: [],
      unavailable: [],
      notUpgradeable: [],
      settled: context.clock.settled,
    })),
    requested: settings.kind === 'idle' ? NEVER : REQUESTED,
    poolsTargeted: NEVER,
    controlPlaneDone: NEVER,
    finished: NEVER,
  };
  if (settings.kind === 'install') planInstall(plan);
  else if (settings.kind === 'config-rollout') {
    if (plan.pools.length === 0) throw new Error('A hosted cluster has no pools to roll a config out to');
    rollPools(plan, REQUESTED);
  } else if (settings.kind !== 'idle') planRelease(plan);
  return plan;
}
