import type { Condition } from '../../../src/cluster/objects';
import { isAtLeast, releaseId, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';
import { ascending, covers, edgesOf, type Episode, type Span, spanAt } from '../spans';
import type { Body, Track } from '../track';
import { pastHistory, recentHistory } from './history';
import { offeredUpdates } from './offered-updates';
import { opinionAt, opinionMoments } from './version-operator';
import { objectionOf, type Opinion } from './version-wording';

const releaseAt = ({ targets, origin }: Scene, minute: number): SimulatedRelease =>
  targets.findLast(({ accepted }) => accepted <= minute)?.release ?? origin;

function requestAt(scene: Scene, minute: number): object | undefined {
  const { topology, kind } = scene.settings;
  if (topology === 'hosted' || kind === 'install') return undefined;
  const injected = spanAt(scene.version.requests, minute);
  if (injected) return injected.desiredUpdate;
  // The last update's request stays in place.
  const { version, image, architecture } =
    scene.targets.findLast(({ requested }) => requested <= minute)?.release ?? scene.origin;
  return architecture === 'Multi'
    ? { version, image: '', architecture, force: false }
    : { version, image, force: false };
}

function specAt(scene: Scene, minute: number): object {
  const desiredUpdate = requestAt(scene, minute);
  const overrides = spanAt(scene.version.overrides, minute)?.overrides;
  return {
    clusterID: scene.random.uuid('cluster'),
    channel: scene.settings.channel,
    ...(desiredUpdate && { desiredUpdate }),
    ...(overrides && { overrides }),
  };
}

/** A condition that is absent outside its episodes. */
const passing = (
  { clock }: Scene,
  type: string,
  minute: number,
  episodes: Episode[],
  status: string,
): Condition[] =>
  spanAt(episodes, minute) ? [clock.condition(type, minute, episodes, status, { status })] : [];

/** Every reason why a minor update is not allowed: the version operator's own, and those of the cluster Operators. */
const objectionsOf = ({ version, operators }: Scene): Episode[] => [
  ...version.notUpgradeable,
  ...operators.flatMap(({ name, notUpgradeable }) =>
    notUpgradeable.map((episode) => ({ ...episode, message: objectionOf(name, episode.message) })),
  ),
];

function upgradeable(scene: Scene, minute: number, episodes: Episode[]): Condition[] {
  const current = episodes.filter((episode) => covers(episode, minute));
  const reasons = current.map(({ reason }) => reason).join();
  const together = {
    reason: 'MultipleReasons',
    message: [
      `Cluster should not be upgraded between minor or major versions for multiple reasons: ${reasons}`,
      ...current.map(({ message }) => message),
    ].join('\n* '),
  };
  return passing(scene, 'Upgradeable', minute, episodes, 'False').map((condition) =>
    current.length > 1 ? { ...condition, ...together } : condition,
  );
}

function steadyConditions(scene: Scene, minute: number): Condition[] {
  const { clock, version, controlPlaneDone, settings } = scene;
  const release = releaseAt(scene, minute);
  const applied = minute >= controlPlaneDone ? release : scene.origin;
  const updating: Span[] = scene.targets.map((target) => ({
    from: target.accepted,
    until: controlPlaneDone,
  }));
  const installing =
    settings.kind === 'install' ? updating.map((span) => ({ ...span, reason: '', message: '' })) : [];
  const inProgress = updating.map((span) => ({
    ...span,
    reason: 'UpdateInProgress',
    message: 'An update is already in progress and the details are in the Progressing condition',
  }));
  const saysInProgress = isAtLeast(settings.from, 19) && settings.kind !== 'install';
  const message = `Payload loaded ${releaseId(release)} architecture="${release.architecture}"`;
  const accepted = { status: 'True', reason: 'PayloadLoaded', message };
  return [
    clock.condition('RetrievedUpdates', minute, [], 'False', { status: 'True' }),
    clock.condition('ImplicitlyEnabledCapabilities', minute, [], 'True', {
      status: 'False',
      reason: 'AsExpected',
    }),
    ...(isAtLeast(release.version, 10)
      ? [clock.condition('ReleaseAccepted', minute, version.refusals, 'False', accepted)]
      : []),
    clock.condition('Available', minute, installing, 'False', {
      status: 'True',
      message: `Done applying ${applied.version}`,
    }),
    ...upgradeable(scene, minute, [...objectionsOf(scene), ...(saysInProgress ? inProgress : [])]),
    ...passing(scene, 'Invalid', minute, version.invalid, 'True'),
  ];
}

/** Progressing and Failing at any minute, each dated by the last flip of its status. */
function opinionConditions(scene: Scene): (minute: number) => Condition[] {
  const moments = ascending(new Set([scene.clock.settled, ...opinionMoments(scene)]));
  const opinions = moments.map((moment) => ({ moment, ...opinionAt(scene, moment) }));
  const dated = (type: string, part: keyof Opinion, minute: number): Condition => {
    const state = opinionAt(scene, minute)[part];
    const other = opinions.findLastIndex(
      (opinion) => opinion.moment <= minute && opinion[part].status !== state.status,
    );
    return { type, ...state, lastTransitionTime: scene.clock.stamp(moments[other + 1] ?? minute) };
  };
  return (minute) => [dated('Failing', 'failing', minute), dated('Progressing', 'progressing', minute)];
}

export function clusterVersionTrack(scene: Scene): Track {
  const { version, targets, clock } = scene;
  const past = pastHistory(scene);
  const opinionsAt = opinionConditions(scene);
  const edits = ascending(
    new Set([
      ...targets.map(({ requested }) => requested),
      ...edgesOf([...version.requests, ...version.overrides]),
    ]),
  );
  const generationAt = (minute: number): number =>
    past.length + 1 + edits.filter((edit) => edit <= minute).length;
  const statusAt = (minute: number): Body => {
    const release = releaseAt(scene, minute);
    const statesArchitecture = release.architecture === 'Multi' && isAtLeast(release.version, 21);
    return {
      observedGeneration: generationAt(minute),
      versionHash: `${scene.random.hex(release.image, 11)}=`,
      desired: {
        version: release.version,
        image: release.image,
        ...(statesArchitecture && { architecture: 'Multi' }),
      },
      history: [...recentHistory(scene, minute), ...past],
      conditions: [...steadyConditions(scene, minute), ...opinionsAt(minute)],
      ...offeredUpdates(scene, release),
    };
  };
  return {
    apiVersion: 'config.openshift.io/v1',
    kind: 'ClusterVersion',
    name: 'version',
    created: clock.born,
    moments: () => [
      clock.settled,
      ...edits,
      ...opinionMoments(scene),
      ...edgesOf([...version.refusals, ...objectionsOf(scene), ...version.outages]),
    ],
    bodyAt: (minute) => ({
      metadata: { generation: generationAt(minute) },
      spec: specAt(scene, minute),
      status: statusAt(spanAt(version.outages, minute)?.from ?? minute),
    }),
  };
}
