import type { NodePlan, PoolPlan } from '../plan/plan';
import { MACHINE_CONFIG_NAMESPACE } from '../scene/deployments';
import type { EventPlan, PodPlan, PodProblem, Scene } from '../scene/scene';
import { countUpTo, NEVER } from '../spans';
import type { Track } from '../track';
import { errorOf } from './pod-status';
import { allPods } from './pods';

/** The API server forgets an event after three hours. */
const LIFETIME = 180;
const REPEAT = 5;
const MOST_REPEATS = 100;

const POD_EVENTS: Record<PodProblem, (pod: PodPlan) => [reason: string, message: string]> = {
  'crash-loop': ({ container, name }) => [
    'BackOff',
    `Back-off restarting failed container ${container} in pod ${name}`,
  ],
  'image-pull': (pod) => ['Failed', `Failed to pull image "${pod.image}": ${errorOf(pod)}`],
  'pull-hangs': ({ image }) => ['Pulling', `Pulling image "${image}"`],
  unschedulable: (pod) => ['FailedScheduling', `${errorOf(pod)}`],
  creating: (pod) =>
    pod.problem?.error
      ? ['FailedCreatePodSandBox', `Failed to create pod sandbox: ${pod.problem.error}`]
      : [
          'FailedMount',
          'MountVolume.SetUp failed for volume "trusted-ca" : configmap "trusted-ca" not found',
        ],
  'config-error': (pod) => ['Failed', `Error: ${errorOf(pod)}`],
  'never-ready': () => ['Unhealthy', 'Readiness probe failed: HTTP probe failed with statuscode: 503'],
};

function podEvents(pod: PodPlan): EventPlan[] {
  const { namespace, name, problem } = pod;
  if (!problem) return [];
  const [reason, message] = POD_EVENTS[problem.kind](pod);
  const silent = problem.kind === 'pull-hangs';
  return [
    {
      namespace,
      about: { kind: 'Pod', name },
      type: silent ? 'Normal' : 'Warning',
      reason,
      message,
      from: problem.from,
      until: silent ? undefined : problem.until,
    },
  ];
}

function nodeEvents({ newConfig }: PoolPlan, node: NodePlan): EventPlan[] {
  const { name, cordoned } = node;
  const events: [from: number, reason: string, message: string][] = [
    [cordoned, 'Cordon', 'Cordoned node to apply update'],
    [cordoned, 'Drain', 'Draining node to update config.'],
    [node.drained, 'OSUpdateStarted', 'Upgrading OS'],
    [node.rebooted, 'Reboot', `Node will reboot into config ${newConfig}`],
    [
      cordoned === NEVER ? NEVER : node.done,
      'Uncordon',
      `Update completed for config ${newConfig} and node has been uncordoned`,
    ],
    [node.done, 'NodeDone', `Setting node ${name}, currentConfig ${newConfig} to Done`],
  ];
  const about = { kind: 'Node', name };
  return events.map(([from, reason, message]) => ({
    namespace: MACHINE_CONFIG_NAMESPACE,
    about,
    type: 'Normal',
    reason,
    message,
    from,
  }));
}

function eventTrack({ clock, random }: Scene, event: EventPlan): Track {
  const { namespace, about, type, reason, message, from, until = from } = event;
  const repeats = until > from ? Math.min(Math.ceil((until - from) / REPEAT), MOST_REPEATS) : 1;
  const times = Array.from({ length: repeats }, (_, index) => from + index * REPEAT);
  return {
    apiVersion: 'v1',
    kind: 'Event',
    namespace,
    name: `${about.name}.${random.hex(about.name + reason, 16)}`,
    node: about.name,
    created: from,
    deleted: until + LIFETIME,
    moments: () => times,
    bodyAt: (minute) => ({
      // An API server accepts an event outside `default` only if even a Node is given its namespace.
      involvedObject: { apiVersion: 'v1', namespace, ...about },
      type,
      reason,
      message,
      source: { component: about.kind === 'Node' ? 'machineconfigdaemon' : 'kubelet' },
      count: countUpTo(times, minute),
      firstTimestamp: clock.stamp(from),
      lastTimestamp: clock.stamp(minute),
    }),
  };
}

export const eventTracks = (scene: Scene): Track[] =>
  [
    ...scene.pools.flatMap((pool) => pool.nodes.flatMap((node) => nodeEvents(pool, node))),
    ...allPods(scene).flatMap(podEvents),
    ...scene.events,
  ].map((event) => eventTrack(scene, event));
