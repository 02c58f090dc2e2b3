// The status that the version operator reports at each minute.
import type { OperatorPlan, Target } from '../plan/plan';
import { VERSION_OPERATOR } from '../scene/deployments';
import type { Scene } from '../scene/scene';
import { edgesOf, lastFlip, latest, NEVER, spanAt } from '../spans';
import {
  blame,
  failure,
  multipleErrors,
  namesOf,
  type Opinion,
  overdueText,
  patienceFor,
  reasonFor,
  working,
} from './version-wording';

/** The share of the manifests that a pass has applied when it waits at each level. */
const PLATEAUS: Record<number, number> = {
  10: 0.08,
  20: 0.125,
  25: 0.165,
  26: 0.2,
  30: 0.26,
  31: 0.3,
  50: 0.785,
  51: 0.8,
  70: 0.82,
  80: 0.855,
};
const FIRST_MANIFESTS = 0.025;
/** How long a new pod's first pass stays among the first manifests. */
const FRESH_PASS = 1;
const DEGRADED_GRACE = 40;
const NOT_FAILING = { status: 'False' };

/** The minutes at which a pod of the version operator started. Each start resets its timers. */
function restartsOf({ deployments, nodes, settings }: Scene): number[] {
  const pods = deployments.find(({ name }) => name === VERSION_OPERATOR)?.pods ?? [];
  const reboots = settings.topology === 'single-node' ? nodes.slice(0, 1).map(({ back }) => back) : [];
  return [...pods.map(({ created }) => created), ...reboots];
}

function whileIdle({ operators }: Scene, version: string, minute: number): Opinion {
  const prefix = `Error while reconciling ${version}`;
  const unavailable = operators.filter((operator) => spanAt(operator.unavailable, minute));
  if (unavailable.length > 0) return failure(prefix, 'False', ...blame(unavailable, 'NotAvailable'));
  const degraded = operators.filter((operator) => spanAt(operator.degraded, minute));
  if (degraded.length > 0) return failure(prefix, 'False', ...blame(degraded, 'Degraded'));
  return { progressing: { status: 'False', message: `Cluster version is ${version}` }, failing: NOT_FAILING };
}

function whileUpdating(scene: Scene, { release, accepted }: Target, minute: number): Opinion {
  const { version } = release;
  const prefix = `Unable to apply ${version}`;
  const injected = spanAt(scene.version.failures, minute);
  if (injected) return failure(prefix, 'True', injected.reason, injected.message, injected.summary);
  const restarted = latest(
    restartsOf(scene).filter((restart) => restart <= minute),
    accepted,
  );
  if (minute < restarted + FRESH_PASS)
    return { progressing: working(version, FIRST_MANIFESTS), failing: NOT_FAILING };

  const runOf = ({ runs }: OperatorPlan): { reached: number; done: number } =>
    runs.find((run) => run.release === release) ?? { reached: NEVER, done: NEVER };
  const reached = scene.operators.filter((operator) => runOf(operator).reached <= minute);
  const unfinished = reached.filter(
    (operator) =>
      minute < runOf(operator).done ||
      spanAt(operator.degraded, minute) !== undefined ||
      spanAt(operator.unavailable, minute) !== undefined,
  );
  const level = (unfinished[0] ?? reached.at(-1))?.level ?? 10;
  const awaited = unfinished.filter((operator) => operator.level === level);
  const share = PLATEAUS[level] ?? FIRST_MANIFESTS;
  const waited = (operator: OperatorPlan): number => {
    const run = runOf(operator);
    const stopped = minute < run.done ? run.reached : (lastFlip(operator.degraded, minute) ?? minute);
    // The margin keeps rounding from missing the very minute at which a clock runs out.
    return minute - Math.max(stopped, restarted) + 1e-6;
  };

  const unavailable = awaited.filter((operator) => spanAt(operator.unavailable, minute));
  const degraded = awaited.filter((operator) => spanAt(operator.degraded, minute));
  const [troubled, state] =
    unavailable.length > 0 ? ([unavailable, 'NotAvailable'] as const) : ([degraded, 'Degraded'] as const);
  // A mix of errors fails at once, with no grace period, even if one of them is only that an operator is updating.
  if (troubled.length > 0 && troubled.length < awaited.length) return multipleErrors(prefix, troubled, state);
  if (unavailable.length > 0) return failure(prefix, 'True', ...blame(unavailable, 'NotAvailable'));
  if (degraded.some((operator) => waited(operator) >= DEGRADED_GRACE)) {
    const [reason, message] = blame(degraded, 'Degraded');
    return failure(
      prefix,
      'True',
      reason,
      message,
      `wait has exceeded 40 minutes for these operators: ${namesOf(degraded)}`,
    );
  }
  if (degraded.length > 0) {
    const wait = `waiting up to 40 minutes on ${namesOf(degraded)}`;
    return {
      progressing: working(version, share, reasonFor(degraded, 'Degraded'), wait),
      failing: NOT_FAILING,
    };
  }
  if (awaited.length === 0) return { progressing: working(version, share), failing: NOT_FAILING };
  const overdue = awaited.filter(
    (operator) => scene.settings.reportsSlowOperators && waited(operator) >= patienceFor(operator),
  );
  const wait = overdue.length > 0 ? overdueText(overdue) : `waiting on ${namesOf(awaited)}`;
  return {
    progressing: working(version, share, reasonFor(awaited, 'Updating'), wait),
    failing:
      overdue.length > 0 ? { status: 'Unknown', reason: 'SlowClusterOperator', message: wait } : NOT_FAILING,
  };
}

function whileInstalling({ operators, origin }: Scene, minute: number): Opinion {
  const awaited = operators.filter(({ runs }) => runs.some(({ done }) => minute < done));
  const share = 0.99 - (0.45 * awaited.length) / operators.length;
  const wait = awaited.length > 0 ? `waiting on ${namesOf(awaited)}` : undefined;
  return {
    progressing: working(origin.version, share, wait && reasonFor(awaited, 'Updating'), wait),
    failing: NOT_FAILING,
  };
}

export function opinionAt(scene: Scene, minute: number): Opinion {
  const target = scene.targets.findLast(({ accepted }) => accepted <= minute);
  const { version } = target?.release ?? scene.origin;
  if (spanAt(scene.version.invalid, minute)) {
    const message = `Stopped at ${version}: the cluster version is invalid`;
    return {
      progressing: { status: 'False', reason: 'InvalidClusterVersion', message },
      failing: NOT_FAILING,
    };
  }
  if (!target || minute >= scene.controlPlaneDone) return whileIdle(scene, version, minute);
  return scene.settings.kind === 'install'
    ? whileInstalling(scene, minute)
    : whileUpdating(scene, target, minute);
}

/** Every minute at which the Progressing or Failing condition may change. */
export function opinionMoments(scene: Scene): number[] {
  const restarts = [...restartsOf(scene), ...scene.targets.map(({ accepted }) => accepted)];
  const ofOperators = scene.operators.flatMap((operator) => [
    ...operator.runs.flatMap(({ reached, done }) => [
      reached,
      done,
      ...[reached + patienceFor(operator), reached + DEGRADED_GRACE].filter((expiry) => expiry < done),
    ]),
    ...edgesOf([...operator.degraded, ...operator.unavailable]),
    ...operator.degraded.map(({ from }) => from + DEGRADED_GRACE),
  ]);
  return [
    ...restarts.flatMap((restart) => [0, FRESH_PASS, 30, DEGRADED_GRACE, 90].map((wait) => restart + wait)),
    ...ofOperators,
    ...edgesOf([...scene.version.failures, ...scene.version.invalid]),
    scene.controlPlaneDone,
  ];
}
