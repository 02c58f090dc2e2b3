import { seededRandom } from './random';

export interface SimulatedRelease {
  version: string;
  image: string;
  architecture: 'amd64' | 'Multi';
}

// A release is the same on every cluster, whatever its seed.
const random = seededRandom(0);

export function partsOf(version: string): { major: number; minor: number; patch: number } {
  const [major = 0, minor = 0, patch = 0] = version.split('.').map(Number);
  return { major, minor, patch };
}

export function minorOf(version: string, ahead = 0): string {
  const { major, minor } = partsOf(version);
  return `${major}.${minor + ahead}`;
}

/** Whether the version is 4.`minor` or later. */
export const isAtLeast = (version: string, minor: number): boolean =>
  partsOf(version).major > 4 || partsOf(version).minor >= minor;

export const patchAfter = (version: string, patches: number): string =>
  `${minorOf(version)}.${partsOf(version).patch + patches}`;

export const imageNamed = (repository: string, key: string): string =>
  `registry.example.com/${repository}@sha256:${random.hex(key, 64)}`;

export const releaseOf = (
  version: string,
  architecture: SimulatedRelease['architecture'] = 'amd64',
): SimulatedRelease => ({ version, architecture, image: imageNamed('ocp/release', version + architecture) });

export const componentImage = ({ version, architecture }: SimulatedRelease, component: string): string =>
  imageNamed('ocp/content', component + version + architecture);

/** How the version operator names a release in its messages. */
export const releaseId = ({ version, image }: SimulatedRelease): string =>
  `version="${version}" image="${image}"`;

export function kubernetesOf(version: string): string {
  const { minor, patch } = partsOf(version);
  return `1.${minor + 13}.${1 + Math.floor(patch / 2)}`;
}

/** What a node that runs this release says of its software. */
export function softwareOf(version: string): Record<string, string> {
  const { major, minor, patch } = partsOf(version);
  const built = new Date(Date.UTC(2025, (minor - 18) * 4, 1 + patch * 7));
  const day = built.toISOString().slice(0, 10).replaceAll('-', '');
  const os = minor >= 19 ? `9.6.${day}-0 (Plow)` : `${major}${minor}.94.${day}0038-0`;
  const kubernetes = kubernetesOf(version);
  return {
    osImage: `Red Hat Enterprise Linux CoreOS ${os}`,
    kernelVersion: `5.14.0-${minor >= 19 ? 570 : 427}.${(minor % 19) * 30 + patch}.1.el9_${minor >= 19 ? 6 : 4}.x86_64`,
    kubeletVersion: `v${kubernetes}`,
    containerRuntimeVersion: `cri-o://${kubernetes}-2.rhaos${major}.${minor}.el9`,
  };
}
