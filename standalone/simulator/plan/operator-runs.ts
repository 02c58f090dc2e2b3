import { latest, NEVER } from '../spans';
import type { PayloadOperator } from './payload';
import type { Context, OperatorPlan, Target } from './plan';

/** Run level 00, in which the version operator replaces itself. */
const SELF_UPDATE = 0.7;

function minutesFor({ settings, random }: Context, operator: PayloadOperator, { release }: Target): number {
  const jitter = random.between(`${release.version}/${operator.name}`, 0.75, 1.3);
  // The versions already match, so the version operator waits for nothing.
  if (settings.kind === 'multi-arch') return 0.12 * jitter;
  if (operator.name === 'network') return settings.networkMinutes;
  const hasOneReplica = settings.topology === 'single-node' || settings.topology === 'hosted';
  const staticPods = operator.level === 20 || operator.level === 25;
  return operator.minutes * settings.pace * jitter * (staticPods && hasOneReplica ? 0.4 : 1);
}

/** Adds a run to each operator, level after level. The end of machine-config's is left to the pools. */
export function runLevels(context: Context, operators: OperatorPlan[], target: Target): void {
  let free = target.accepted + SELF_UPDATE;
  for (const level of new Set(operators.map((operator) => operator.level))) {
    const reached = context.pass('next-level', free);
    const ends = operators
      .filter((operator) => operator.level === level)
      .map((operator) => {
        const deployed = context.pass(`deploy/${operator.name}`, reached);
        const minutes = minutesFor(context, operator, target);
        const done = context.pass(`operator/${operator.name}`, deployed + minutes);
        operator.runs.push({ release: target.release, reached, deployed, minutes, done });
        return done;
      });
    free = latest(ends, reached);
  }
}

/** After a retarget, drops the runs to the first target that had not begun. One that is overtaken never finishes. */
export function abandonFirstRuns(operators: OperatorPlan[], retargeted: number): void {
  for (const { runs } of operators) {
    const [first, second] = runs;
    if (!first || !second) continue;
    if (first.reached >= retargeted) runs.shift();
    else if (first.done > second.deployed) first.done = NEVER;
  }
}

/** An install applies all levels at once. */
export function runInstall({ random, settings }: Context, operators: OperatorPlan[], target: Target): void {
  const { release, accepted } = target;
  for (const { name, minutes: usual, runs } of operators) {
    const minutes = (5 + usual * 1.8) * settings.pace * random.between(name, 0.8, 1.2);
    runs.push({ release, reached: accepted, deployed: accepted, minutes, done: accepted + minutes });
  }
}
