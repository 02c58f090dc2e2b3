import type { Condition } from '../../../src/cluster/objects';
import { type PodPlan, type Revision, type Scene, unreadySpans, type WorkloadPlan } from '../scene/scene';
import { after, edgesOf, type Episode, merged, NEVER, type Span, spanAt, tally } from '../spans';
import type { Body, Track } from '../track';

/** Minutes without progress after which a Deployment's rollout is said to have failed. */
export const PROGRESS_DEADLINE = 10;

export const deadlineMessage = ({ owner }: PodPlan): string =>
  `ReplicaSet "${owner?.name}" has timed out progressing.`;

export const lifeOf = ({ created, gone }: PodPlan): Span => ({ from: created, until: gone });

/** When a pod is there but not Ready, as spans that do not overlap. */
export const downtimeOf = (pod: PodPlan): Span[] =>
  merged(unreadySpans(pod).map(({ from, until }) => ({ from, until: Math.min(until, pod.gone) })));

const revisionAt = ({ revisions }: WorkloadPlan, minute: number): Revision =>
  revisions.findLast(({ from }) => from <= minute) ?? revisions[0];

function workloadTrack(
  { clock }: Scene,
  kind: 'Deployment' | 'DaemonSet',
  workload: WorkloadPlan,
  extraSpec: object,
  statusAt: (minute: number, revision: Revision) => Body,
): Track {
  const { namespace, name, labels, revisions, pods } = workload;
  return {
    apiVersion: 'apps/v1',
    kind,
    namespace,
    name,
    created: clock.born,
    moments: () => [
      ...revisions.map(({ from }) => from),
      ...edgesOf(workload.refusals ?? []),
      ...pods.flatMap((pod) => [
        ...edgesOf([lifeOf(pod), ...downtimeOf(pod)]),
        (pod.problem?.from ?? NEVER) + PROGRESS_DEADLINE,
      ]),
    ],
    bodyAt(minute) {
      const revision = revisionAt(workload, minute);
      const generation = revisions.indexOf(revision) + 1;
      return {
        metadata: { labels, generation },
        spec: {
          ...extraSpec,
          selector: { matchLabels: labels },
          template: { metadata: { labels }, spec: { containers: [{ name, image: revision.image }] } },
        },
        status: { observedGeneration: generation, ...statusAt(minute, revision) },
      };
    },
  };
}

export const replicaFailure = (
  { clock }: Scene,
  { refusals = [] }: WorkloadPlan,
  minute: number,
): Condition[] =>
  spanAt(refusals, minute)
    ? [clock.condition('ReplicaFailure', minute, refusals, 'True', { status: 'False' })]
    : [];

function deploymentTrack(scene: Scene, deployment: WorkloadPlan): Track {
  const { refusals = [], replicas = 1 } = deployment;
  const unavailable: Episode[] = [...deployment.pods.flatMap(downtimeOf), ...refusals].map((span) => ({
    ...span,
    reason: 'MinimumReplicasUnavailable',
    message: 'Deployment does not have minimum availability.',
  }));
  // A container that crashes has usually been ready once, which completed the rollout.
  const overdue = deployment.pods.flatMap((pod) =>
    pod.problem && pod.problem.kind !== 'crash-loop'
      ? [
          {
            ...after(PROGRESS_DEADLINE, pod.problem),
            reason: 'ProgressDeadlineExceeded',
            message: deadlineMessage(pod),
          },
        ]
      : [],
  );
  return workloadTrack(
    scene,
    'Deployment',
    deployment,
    { replicas, strategy: { type: 'Recreate' } },
    (minute) => {
      const available = scene.clock.condition('Available', minute, unavailable, 'False', {
        status: 'True',
        reason: 'MinimumReplicasAvailable',
      });
      const progressing = scene.clock.condition('Progressing', minute, overdue, 'False', {
        status: 'True',
        reason: 'NewReplicaSetAvailable',
      });
      const counts =
        available.status === 'True'
          ? { readyReplicas: replicas, availableReplicas: replicas }
          : { unavailableReplicas: 1 };
      const refused = replicaFailure(scene, deployment, minute);
      return {
        ...(refused.length === 0 && { replicas, updatedReplicas: replicas }),
        ...counts,
        conditions: [available, progressing, ...refused],
      };
    },
  );
}

function daemonSetTrack(scene: Scene, daemonSet: WorkloadPlan): Track {
  const { pods, revisions } = daemonSet;
  const scheduledAt = tally(pods.map(lifeOf));
  const unavailableAt = tally(pods.flatMap(downtimeOf));
  const updatedAt = new Map(
    revisions.map((revision) => [
      revision,
      tally(pods.filter(({ image }) => image === revision.image).map(lifeOf)),
    ]),
  );
  return workloadTrack(scene, 'DaemonSet', daemonSet, {}, (minute, revision) => {
    const scheduled = scheduledAt(minute);
    const unavailable = unavailableAt(minute);
    return {
      desiredNumberScheduled: scheduled,
      currentNumberScheduled: scheduled,
      updatedNumberScheduled: updatedAt.get(revision)?.(minute) ?? 0,
      numberMisscheduled: 0,
      numberReady: scheduled - unavailable,
      numberAvailable: scheduled - unavailable,
      ...(unavailable > 0 && { numberUnavailable: unavailable }),
    };
  });
}

export const workloadTracks = (scene: Scene): Track[] => [
  ...scene.deployments.map((deployment) => deploymentTrack(scene, deployment)),
  ...scene.daemonSets.map((daemonSet) => daemonSetTrack(scene, daemonSet)),
];
