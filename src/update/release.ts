import { conditionIf, conditionOf } from '../cluster/conditions';
import { failingRefusal, type Refusal, releaseAcceptedRefusal, releaseIn } from '../cluster/messages/refusal';
import type { ClusterVersion, HistoryEntry, Release } from '../cluster/objects';
import { type VersionJump, versionJump } from '../cluster/versions';
import { parseTime, type Time } from '../shared/time';

/** A release that was asked for and is not yet accepted. */
export interface Request {
  /** The version, or the image where the request names no version. */
  label: string;
  release: Release;
  toMultiArch: boolean;
  refusal: Refusal | undefined;
  /** Against the accepted release. */
  jump: VersionJump | undefined;
}

/** What a release changes, which decides how a node can be told to have it. */
export type Change = 'install' | 'version' | 'architecture' | 'digest' | 'nothing';

/** The newest release that the cluster accepted. */
export interface AcceptedRelease {
  entry: HistoryEntry | undefined;
  version: string | undefined;
  /** The last release completed before this one. */
  origin: HistoryEntry | undefined;
  change: Change;
  /** Against the origin, or against an unfinished update that this one replaced. */
  jump: VersionJump | undefined;
  /** The version operator is still at work. Workers may go on after it. */
  applying: boolean;
  startedAt: Time;
  completedAt: Time;
}

/** Another image of the same version, so that every operator's version matches from the first second. */
export const keepsVersion = ({ change }: AcceptedRelease): boolean =>
  change === 'architecture' || change === 'digest';

const imageDigest = (image: string | undefined): string | undefined => image?.split('@')[1];

/** A mirror serves the same digest under another name. */
export const isSameImage = (a: string | undefined, b: string | undefined): boolean =>
  (imageDigest(a) ?? a) === (imageDigest(b) ?? b);

const SINGLE_ARCH_TAG = /-(x86_64|aarch64|ppc64le|s390x)$/;

/** `Multi`, a single architecture, or undefined where the cluster does not say. */
const acceptedArchitecture = (version: ClusterVersion): string | undefined =>
  version.status?.desired?.architecture ??
  releaseIn(conditionIf(version, 'ReleaseAccepted', 'True')?.message).architecture;

function changeBetween(
  origin: HistoryEntry | undefined,
  entry: HistoryEntry | undefined,
  version: ClusterVersion,
): Change {
  if (!origin || !entry) return 'install';
  if (origin.version !== entry.version) return 'version';
  if (isSameImage(origin.image, entry.image)) return 'nothing';

  const asked = version.spec?.desiredUpdate?.architecture === 'Multi';
  const isMulti = (acceptedArchitecture(version) ?? (asked ? 'Multi' : '')) === 'Multi';
  // A tag beside a digest may be the very same image.
  const differs =
    Boolean(imageDigest(origin.image) && imageDigest(entry.image)) ||
    asked ||
    SINGLE_ARCH_TAG.test(origin.image ?? '');
  return entry.version && isMulti && differs ? 'architecture' : 'digest';
}

/** Up to 4.9 a release enters the history when it is asked for, before it is accepted. */
const isHeadUnaccepted = (version: ClusterVersion): boolean =>
  version.status?.history?.[0]?.state === 'Partial' &&
  (failingRefusal(version) !== undefined ||
    conditionOf(version, 'Progressing')?.reason === 'DownloadingUpdate');

export function acceptedRelease(version: ClusterVersion): AcceptedRelease {
  const unaccepted = isHeadUnaccepted(version);
  const [entry, ...earlier] = (version.status?.history ?? []).slice(unaccepted ? 1 : 0);
  const origin = earlier.find(({ state }) => state === 'Completed');
  const applying = entry?.state !== 'Completed' && !unaccepted;
  return {
    entry,
    version: [entry?.version, unaccepted ? '' : version.status?.desired?.version].find(Boolean),
    origin,
    change: changeBetween(origin, entry, version),
    jump: versionJump(origin?.version, entry?.version) ?? versionJump(earlier[0]?.version, entry?.version),
    applying,
    startedAt: parseTime(entry?.startedTime),
    completedAt: applying ? undefined : parseTime(entry?.completionTime),
  };
}

function asksForMultiArch(version: ClusterVersion, accepted: AcceptedRelease): boolean {
  // The request stays in the spec after the migration, and the architecture can go missing from the status.
  const isMulti = acceptedArchitecture(version) === 'Multi' || accepted.change === 'architecture';
  return version.spec?.desiredUpdate?.architecture === 'Multi' && !isMulti;
}

/** The condition lingers for a moment after the request changes, so it has to name this one. */
function requestRefusal(version: ClusterVersion, asked: Release): Refusal | undefined {
  const refusal = releaseAcceptedRefusal(version);
  const named = releaseIn(refusal?.condition.message);
  const isOther =
    asked.image && named.image
      ? asked.image !== named.image
      : named.version && named.version !== asked.version;
  return isOther ? undefined : refusal;
}

export function pendingRequest(version: ClusterVersion, accepted: AcceptedRelease): Request | undefined {
  const desired = version.status?.desired;
  function request(release: Release, toMultiArch: boolean, refusal: Refusal | undefined): Request {
    const refused = releaseIn(refusal?.condition.message).version;
    const label = [release.version, refused, release.image, desired?.version].find(Boolean) ?? '';
    return { label, release, toMultiArch, refusal, jump: versionJump(accepted.version, label) };
  }
  if (isHeadUnaccepted(version)) return request(desired ?? {}, false, failingRefusal(version));

  const release = version.spec?.desiredUpdate;
  // A preflight request is a dry run.
  if (!release || !desired || release.mode === 'Preflight') return undefined;
  const toMultiArch = asksForMultiArch(version, accepted);
  const differs = (['version', 'image'] as const).some(
    (key) => release[key] && release[key] !== desired[key],
  );
  return differs || toMultiArch ? request(release, toMultiArch, requestRefusal(version, release)) : undefined;
}
