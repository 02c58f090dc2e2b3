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
  /** The image that was running when the request was seen. A migration to the same version must replace that image. */
  replaces?: string | undefined;
}

/** `gone`: it was withdrawn, or the cluster has gone on to another release. */
export type Standing = 'not-requested' | 'requested' | 'accepted' | 'gone';

/** The pending request if there is one, since it is newer than the release under way; otherwise that release. */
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
  // A newer request may still be refused or withdrawn, so it replaces our target only once our update is done.
  if (isNew && matches(target, { version: release.version, image }))
    return request && releaseDone ? 'gone' : 'accepted';
  const isPast = [request?.label, release.version].some(
    (other) => (compareVersions(other, version) ?? 0) > 0,
  );
  return wasSeen || isPast ? 'gone' : 'not-requested';
}

/** Returns the target, updated with what this reading shows. */
export function remembered(target: Target, standing: Standing, { release, request }: Update): Target {
  if (standing === 'accepted') return { ...target, version: release.version, wasSeen: true };
  const isOwnRequest = standing === 'requested' && request && matches(target, request.release);
  return isOwnRequest
    ? { ...target, wasSeen: true, replaces: target.replaces ?? release.entry?.image }
    : target;
}
