import type { ContainerStatus } from '../../../src/cluster/objects';
import type { Clock } from '../clock';
import { type PodPlan, type PodProblem, unreadySpans } from '../scene/scene';
import { covers, lastFlip, type Span, spanAt } from '../spans';

type ContainerFacts = Pick<ContainerStatus, 'state' | 'lastState' | 'restartCount'>;

const USUAL_ERRORS: Partial<Record<PodProblem, string>> = {
  'image-pull': 'manifest unknown',
  unschedulable:
    "0/9 nodes are available: 3 Insufficient memory, 6 node(s) didn't match Pod's node affinity/selector. preemption: 0/9 nodes are available: 3 No preemption victims found for incoming pod, 6 Preemption is not helpful for scheduling.",
};

export const errorOf = ({ problem }: PodPlan): string | undefined =>
  problem && (problem.error ?? USUAL_ERRORS[problem.kind]);

export const problemAt = ({ problem }: PodPlan, minute: number): PodProblem | undefined =>
  problem && covers(problem, minute) ? problem.kind : undefined;

/** When a crash-looping container dies: the kubelet's back-off doubles from 10 seconds up to 5 minutes. */
export function crashesIn({ from, until }: Span): number[] {
  const crashes: number[] = [];
  for (
    let at = from, wait = 1 / 6;
    at < Math.min(until, from + 300);
    at += wait, wait = Math.min(wait * 2, 5)
  )
    crashes.push(at);
  return crashes;
}

function containerAt({ stamp }: Clock, pod: PodPlan, minute: number): ContainerFacts {
  const waiting = (reason: string, message?: string): ContainerFacts => ({
    state: { waiting: { reason, ...(message && { message }) } },
    restartCount: 0,
  });
  const ended = (
    exitCode: number,
    started: number,
    finished: number,
    message?: string,
  ): ContainerFacts['state'] => ({
    terminated: {
      exitCode,
      reason: exitCode === 0 ? 'Completed' : 'Error',
      ...(message && { message }),
      startedAt: stamp(started),
      finishedAt: stamp(finished),
    },
  });
  const problem = problemAt(pod, minute);
  if (problem === 'crash-loop' && pod.problem) {
    const crashes = crashesIn(pod.problem).filter((crash) => crash <= minute);
    const last = crashes.at(-1) ?? minute;
    const backOff = Math.min(10 * 2 ** (crashes.length - 1), 300);
    return {
      ...waiting(
        'CrashLoopBackOff',
        `back-off ${backOff === 300 ? '5m0' : backOff}s restarting failed container=${pod.container} pod=${pod.name}_${pod.namespace}`,
      ),
      lastState: ended(1, last - 0.05, last, errorOf(pod)),
      restartCount: crashes.length,
    };
  }
  if (problem === 'image-pull')
    return waiting('ImagePullBackOff', `Back-off pulling image "${pod.image}": ${errorOf(pod)}`);
  if (problem === 'config-error') return waiting('CreateContainerConfigError', errorOf(pod));
  if (problem === 'creating' || problem === 'pull-hangs' || minute < startOf(pod))
    return waiting('ContainerCreating');
  if (pod.exit && minute >= pod.exit.at)
    return { state: ended(pod.exit.code, startOf(pod), pod.exit.at), restartCount: 0 };
  if (pod.problem && minute >= pod.problem.until) {
    const restartCount = pod.problem.kind === 'crash-loop' ? crashesIn(pod.problem).length : 0;
    return { state: { running: { startedAt: stamp(pod.problem.until) } }, restartCount };
  }
  const rebooted = pod.created < pod.node.rebooted && minute >= pod.node.back;
  const restarted = rebooted ? pod.node.back : pod.created + 45;
  const restartCount = (pod.oldRestarts ?? 0) + (rebooted ? 1 : 0);
  return restartCount > 0
    ? {
        state: { running: { startedAt: stamp(restarted) } },
        lastState: ended(rebooted ? 255 : 1, startOf(pod), restarted),
        restartCount,
      }
    : { state: { running: { startedAt: stamp(startOf(pod)) } }, restartCount };
}

/** When its container starts, which is a while before it is ready. */
export const startOf = ({ created, ready }: PodPlan): number => Math.min(created + 0.1, ready);

/** A sidecar shares only the problems that keep the whole pod from starting. */
function sidecarStatuses(clock: Clock, pod: PodPlan, minute: number): object[] {
  if (!pod.sidecar) return [];
  const shared = pod.problem?.kind === 'creating' || pod.problem?.kind === 'pull-hangs';
  const alone = { ...pod, oldRestarts: 0, problem: shared ? pod.problem : undefined };
  const ready = !spanAt(unreadySpans(alone), minute);
  return [
    {
      name: pod.sidecar,
      image: pod.image,
      imageID: '',
      ready,
      lastState: {},
      ...containerAt(clock, alone, minute),
    },
  ];
}

export function podStatusAt(clock: Clock, pod: PodPlan, minute: number): object {
  const scheduled = { type: 'PodScheduled', status: 'True', lastTransitionTime: clock.stamp(pod.created) };
  if (problemAt(pod, minute) === 'unschedulable') {
    return {
      phase: 'Pending',
      conditions: [{ ...scheduled, status: 'False', reason: 'Unschedulable', message: errorOf(pod) }],
    };
  }
  const unready = unreadySpans(pod);
  const ready = !spanAt(unready, minute);
  const container = containerAt(clock, pod, minute);
  const exitCode = container.state?.terminated?.exitCode;
  const starting = container.state?.waiting !== undefined && container.restartCount === 0;
  const finalPhase = exitCode === 0 ? 'Succeeded' : 'Failed';
  const readiness = {
    status: ready ? 'True' : 'False',
    ...(!ready &&
      (exitCode === 0
        ? { reason: 'PodCompleted' }
        : { reason: 'ContainersNotReady', message: `containers with unready status: [${pod.container}]` })),
    lastTransitionTime: clock.stamp(lastFlip(unready, minute) ?? pod.created),
  };
  const livePhase = starting ? 'Pending' : 'Running';
  return {
    phase: exitCode === undefined ? livePhase : finalPhase,
    startTime: clock.stamp(pod.created),
    conditions: [scheduled, { type: 'ContainersReady', ...readiness }, { type: 'Ready', ...readiness }],
    containerStatuses: [
      ...sidecarStatuses(clock, pod, minute),
      { name: pod.container, image: pod.image, imageID: '', ready, lastState: {}, ...container },
    ],
  };
}
