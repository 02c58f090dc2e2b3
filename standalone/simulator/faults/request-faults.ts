// Faults that keep a request from being accepted.
import { choiceAt } from '../random';
import { pastHistory } from '../objects/history';
import { objectionOf } from '../objects/version-wording';
import type { Target } from '../plan/plan';
import { minorOf, patchAfter, releaseId, type SimulatedRelease } from '../releases';
import { mastersOf, type PodPlan, type Scene } from '../scene/scene';
import { after, type Span } from '../spans';
import type { ClusterSpec } from '../spec';
import { type FaultDefinition, LONG_AGO } from './fault';
import { addCappedAddOn, ADMIN_ACKS, CAPPED_ADD_ON, withholdAcknowledgement } from './hazards';
import { CHECKING, failedPrecondition, type Refusal, refuse, requestFault, VERSION } from './refusal';

export const failedRetrieval = (release: SimulatedRelease, failure: string): Refusal => ({
  reason: 'RetrievePayload',
  message: `Retrieving payload failed ${releaseId(release)} failure=${failure}`,
});

const minorUpdate = (spec: ClusterSpec): ClusterSpec =>
  spec.from ? { ...spec, to: `${minorOf(spec.from, 1)}.3` } : spec;

export const backwards = (spec: ClusterSpec): ClusterSpec => ({
  ...spec,
  to: `${minorOf(spec.from ?? '4.20.8', -1)}.17`,
});

const adminAck = requestFault(
  'admin-ack',
  'A release is refused for want of an acknowledgement',
  CHECKING,
  (scene, { release }, span) => {
    const { reason, message } = withholdAcknowledgement(scene, {
      from: scene.clock.settled,
      until: span.until,
    });
    refuse(scene, span, failedPrecondition(release, 'ClusterVersionUpgradeable', reason, message));
    return [ADMIN_ACKS];
  },
);

const addOnCap = requestFault(
  'add-on-cap',
  'An add-on does not support the next minor',
  CHECKING,
  (scene, { release }, span) => {
    const { reason, message } = addCappedAddOn(scene, { from: LONG_AGO, until: span.until });
    const text = objectionOf('operator-lifecycle-manager', message);
    refuse(scene, span, failedPrecondition(release, 'ClusterVersionUpgradeable', reason, text));
    return [CAPPED_ADD_ON];
  },
);

const olderRelease = requestFault(
  'older-release',
  'An older release is refused',
  CHECKING,
  (scene, { release }, span) => {
    const text = `${release.version} is less than the current target ${scene.origin.version}, and rollbacks are not supported`;
    refuse(scene, span, failedPrecondition(release, 'ClusterVersionRollback', 'LowDesiredVersion', text));
    return [VERSION];
  },
);

const unsigned = requestFault(
  'unsigned-release',
  "A release's signature cannot be verified",
  CHECKING,
  (scene, { release }, span) => {
    const digest = release.image.split('@')[1] ?? '';
    refuse(
      scene,
      span,
      failedRetrieval(
        release,
        `The update cannot be verified: unable to verify ${digest} against keyrings: verifier-public-key-redhat`,
      ),
    );
    return [VERSION];
  },
);

export function addReleasePod(
  scene: Scene,
  { release, requested }: Target,
  span: Span,
  error?: string,
): PodPlan {
  const pod: PodPlan = {
    namespace: 'openshift-cluster-version',
    name: `version-${release.version}-${scene.random.hex('release-pod', 5)}`,
    labels: { 'k8s-app': 'retrieve-openshift-release' },
    container: 'rename-to-final-location',
    image: release.image,
    node: choiceAt(mastersOf(scene), 0, 'control plane node'),
    created: requested,
    ready: span.from,
    gone: span.until,
    problem: { ...span, kind: 'image-pull', error },
  };
  scene.pods.push(pod);
  return pod;
}

const releasePod = requestFault(
  'release-pod-failing',
  'The release image cannot be pulled',
  CHECKING,
  (scene, target, span) => {
    const { release } = target;
    const { name } = addReleasePod(scene, target, span);
    // The first try takes two minutes to time out.
    refuse(
      scene,
      after(2, span),
      failedRetrieval(
        release,
        'Unable to download and prepare the update: deadline exceeded, reason: "DeadlineExceeded", message: "Pod was active on the node longer than the specified deadline"',
      ),
    );
    return [`Pod/${name}`];
  },
);

const invalid = requestFault('invalid-request', 'The request is invalid', 0, (scene, { release }, span) => {
  const version = patchAfter(release.version, 30);
  scene.version.requests.push({ ...span, desiredUpdate: { version, image: '', force: false } });
  scene.version.invalid.push({
    ...span,
    reason: 'InvalidClusterVersion',
    message: `The cluster version is invalid: spec.desiredUpdate.version: Invalid value: "${version}": when image is empty the update must be an available update`,
  });
  return [VERSION];
});

const ignored = requestFault('ignored-request', 'The request is silently ignored', 0, (scene, _, span) => {
  // A version that is in the history but not on offer changes no condition.
  scene.version.requests.push({
    ...span,
    desiredUpdate: { version: pastHistory(scene)[1]?.version, image: '', force: false },
  });
  return [VERSION];
});

export const REQUEST_FAULTS: FaultDefinition[] = [
  { ...adminAck, preexisting: true, requires: minorUpdate },
  { ...addOnCap, preexisting: true, requires: minorUpdate },
  { ...olderRelease, requires: backwards },
  unsigned,
  releasePod,
  invalid,
  ignored,
];
