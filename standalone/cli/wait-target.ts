// Which update `wait` waits for. A reading alone cannot tell "finished" from "withdrawn" or "not yet requested".
import { compareVersions } from '../../src/cluster/versions';
import { isSameImage } from '../../src/update/release';
import type { Update } from '../../src/update/update';

export interface Target {
  /** One of these two is known. A request by image has no version until it is accepted. */
  version?: string | undefined;
  image?: string | undefined;
  /** It has been seen as a request or under way. */
  wasSeen: boolean;
  /** The image that ran while it was only a request, which a migration to the same version must replace. */
  replaces?: string | undefined;
}

/** `gone`: it was withdrawn, or the cluster has gone on to another release. */
export type Standing = 'not-requested' | 'requested' | 'accepted' | 'gone';

/** The request if there is one, since it is the later; else the release that is under way. */
export function firstTarget({ request, release, releaseDone }: Update): Target | undefined {
  if (request)
    return { version: request.release.version || undefined, image: request.release.image, wasSeen: true };
  return releaseDone ? undefined : { version: release.version, image: release.entry?.image, wasSeen: true };
}

const matches = ({ version, image }: Target, other: Pick<Target, 'version' | 'image'>): boolean =>
  version && other.version ? version === other.version : isSameImage(image, other.image);

export function standingOf(target: Target, { request, release, releaseDone }: Update): Standing {
  const { version, wasSeen, replaces } = target;
  // A request by image may be for any version.
  const mayBeAsked = request && (matches(target, request.release) || (version && !request.release.version));
  if (mayBeAsked) return 'requested';
  const image = release.entry?.image;
  const isNew = replaces === undefined || !isSameImage(image, replaces);
  // A later request may yet be refused or withdrawn, but once this update is done it is all that is left.
  if (isNew && matches(target, { version: release.version, image }))
    return request && releaseDone ? 'gone' : 'accepted';
  const isPast = [request?.label, release.version].some(
    (other) => (compareVersions(other, version) ?? 0) > 0,
  );
  return wasSeen || isPast ? 'gone' : 'not-requested';
}

/** The target with what this reading adds to it. */
export function remembered(target: Target, standing: Standing, { release, request }: Update): Target {
  if (standing === 'accepted') return { ...target, version: release.version, wasSeen: true };
  const isOwnRequest = standing === 'requested' && request && matches(target, request.release);
  return isOwnRequest
    ? { ...target, wasSeen: true, replaces: target.replaces ?? release.entry?.image }
    : target;
}
