import { type PodPlan, type Scene, unreadySpans } from '../scene/scene';
import { edgesOf } from '../spans';
import { controlledBy, type Track } from '../track';
import { crashesIn, podStatusAt, problemAt, startOf } from './pod-status';

const GRACE_SECONDS = 30;

/** A workload's controller labels each of its pods with the revision. */
function labelsOf({ labels, owner }: PodPlan): PodPlan['labels'] {
  if (owner?.kind === 'ReplicaSet') return { 'pod-template-hash': owner.name.slice(-9), ...labels };
  return owner?.apiVersion === 'apps/v1' ? { 'controller-revision-hash': '7c9d5b8f6', ...labels } : labels;
}

function metadataAt({ clock, random }: Scene, pod: PodPlan, minute: number): Record<string, unknown> {
  const { annotations, owner, evicted, finalizers, namespace } = pod;
  const mirror = owner?.kind === 'Node';
  return {
    labels: labelsOf(pod),
    ...(annotations && { annotations }),
    ...(mirror && { annotations: { 'kubernetes.io/config.mirror': random.hex(pod.image, 32) } }),
    ...(owner && {
      ownerReferences: [controlledBy(random, { ...owner, namespace: mirror ? '' : namespace })],
    }),
    ...(finalizers && { finalizers }),
    ...(evicted !== undefined &&
      minute >= evicted && {
        deletionTimestamp: clock.stamp(evicted + GRACE_SECONDS / 60),
        deletionGracePeriodSeconds: GRACE_SECONDS,
      }),
  };
}

const podTrack = (scene: Scene, pod: PodPlan): Track => ({
  apiVersion: 'v1',
  kind: 'Pod',
  namespace: pod.namespace,
  name: pod.name,
  node: pod.node.name,
  labels: labelsOf(pod),
  neverFinishes: !pod.exit && pod.evicted === undefined,
  created: pod.created,
  deleted: pod.gone,
  moments: () => [
    startOf(pod),
    pod.node.back,
    ...edgesOf(unreadySpans(pod)),
    ...(pod.problem?.kind === 'crash-loop' ? crashesIn(pod.problem) : []),
  ],
  bodyAt: (minute) => ({
    metadata: metadataAt(scene, pod, minute),
    spec: {
      ...(problemAt(pod, minute) !== 'unschedulable' && { nodeName: pod.node.name }),
      containers: [pod.sidecar ?? [], pod.container].flat().map((name) => ({ name, image: pod.image })),
      restartPolicy: pod.exit ? 'Never' : 'Always',
      terminationGracePeriodSeconds: GRACE_SECONDS,
      ...pod.spec,
    },
    status: podStatusAt(scene.clock, pod, minute),
  }),
});

export const allPods = ({ deployments, daemonSets, pods }: Scene): PodPlan[] => [
  ...[...deployments, ...daemonSets].flatMap((workload) => workload.pods),
  ...pods,
];

export const podTracks = (scene: Scene): Track[] => allPods(scene).map((pod) => podTrack(scene, pod));
