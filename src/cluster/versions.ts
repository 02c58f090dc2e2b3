import { compareNames } from '../shared/ordering';

const VERSION = /^v?(\d{1,4})\.(\d{1,4})(?:\.(\d{1,6}))?(?:-([\w.-]+))?(?:\+|$)/;

function parseVersion(text = ''): { major: number; minor: number; sortKey: string } | undefined {
  // A release follows its own pre-releases, as `~` follows every letter and digit.
  const [, major, minor, patch = '0', preRelease = '~'] = VERSION.exec(text) ?? [];
  const sortKey = `${[major, minor, patch].map(Number).join('.')}-${preRelease}`;
  return major ? { major: Number(major), minor: Number(minor), sortKey } : undefined;
}

/** The y of the Kubernetes 1.y in an OpenShift version, or in a kubelet's. 4.23 and 5.0 both have 1.36. */
export function kubernetesMinorOf(text: string | undefined): number | undefined {
  const version = parseVersion(text);
  const offset = version && { 1: 0, 4: 13, 5: 36 }[version.major];
  return version && offset !== undefined ? version.minor + offset : undefined;
}

/** Negative when `to` is of an older minor version. */
export function minorsBetween(from: string | undefined, to: string | undefined): number | undefined {
  const a = kubernetesMinorOf(from);
  const b = kubernetesMinorOf(to);
  return a === undefined || b === undefined ? undefined : b - a;
}

/** Negative when `a` is the older. Undefined when either is no version, as with an image. */
export function compareVersions(a: string | undefined, b: string | undefined): number | undefined {
  const first = parseVersion(a);
  const second = parseVersion(b);
  return first && second && (minorsBetween(b, a) || compareNames(first.sortKey, second.sortKey));
}

/** A change of version that is not an ordinary step forward. */
export type VersionJump = 'older' | 'skips-minor';

export function versionJump(from: string | undefined, to: string | undefined): VersionJump | undefined {
  if ((compareVersions(to, from) ?? 0) < 0) return 'older';
  return (minorsBetween(from, to) ?? 0) > 1 ? 'skips-minor' : undefined;
}

/** A whole OpenShift version as people type it, such as 4.21.3, v4.21.3 or 4.22.0-rc.1. */
export const releaseVersionIn = (text: string): string | undefined =>
  /^v?([4-9]\.\d{1,4}\.\d{1,6}(?:-[\w.-]{1,80})?)$/.exec(text.trim())?.[1];

const REPOSITORY = /^[a-z0-9][\w.-]{0,252}(?::\d{1,5})?(?:\/[a-z0-9][a-z0-9._-]{0,252}){1,20}$/i;
const ARCHITECTURE = /-(x86_64|aarch64|ppc64le|s390x|multi)$/;

/** A release image that has a digest, or a tag that carries its version, as in 4.21.3-x86_64. */
export function releaseImageIn(text: string): { version: string | undefined } | undefined {
  const [, repository = '', tag = '', digest] =
    /^(.{1,500}?)(?::([\w.-]{1,128}))?(@sha256:[0-9a-f]{64})?$/.exec(text) ?? [];
  const version = releaseVersionIn(tag.replace(ARCHITECTURE, ''));
  return REPOSITORY.test(repository) && (digest ?? version) ? { version } : undefined;
}

/** What the pre-flight check can be asked about: a whole version, a minor version or a release image. */
export function targetIn(typed: string): string | undefined {
  const text = typed.trim();
  const minor = /^v?([4-9]\.(?:0|[1-9]\d{0,3}))$/.exec(text)?.[1];
  return releaseVersionIn(text) ?? minor ?? (releaseImageIn(text) && text);
}

/** The 4.21 of 4.21.3, or of a channel such as eus-4.21. */
export const minorOf = (text: string | undefined): string | undefined =>
  /^(?:[a-z-]{1,40}-)?(\d{1,4}\.\d{1,4})/.exec(text ?? '')?.[1];

/** 4.22 goes on to 4.23 or to 5.0. `toward` is a channel or a later version, which tells which. */
export function nextMinorOf(text: string | undefined, toward?: string): string | undefined {
  const version = parseVersion(text);
  if (!version) return undefined;
  if (minorOf(text) === '4.22' && minorOf(toward)?.startsWith('5.')) return '5.0';
  return minorOf(text) === '4.23' ? '5.1' : `${version.major}.${version.minor + 1}`;
}

/** How many minor versions a kubelet may lag this version: 2 on an even 4.y and 1 on an odd one; 1, 2, 3 in turn on 5.y. */
export function allowedKubeletSkew(text: string | undefined): number {
  const { major = 4, minor = 0 } = parseVersion(text) ?? {};
  return major === 4 ? 2 - (minor % 2) : 1 + (minor % 3);
}

/** The NodePools of a hosted cluster have a limit of their own. */
export const NODE_POOL_SKEW = 3;
