import { minorOf, patchAfter, releaseOf, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';
import type { Body } from '../track';

/** What the update service offers to a cluster on this release: a few updates, and one with a risk. */
export function offeredUpdates({ settings, origin, clock, version }: Scene, current: SimulatedRelease): Body {
  const offer = (offered: string): object => ({
    version: offered,
    image: releaseOf(offered, current.architecture).image,
  });
  const isNewer = (other: string): boolean =>
    other.localeCompare(current.version, 'en', { numeric: true }) > 0;
  const nextMinor = minorOf(current.version, 1);
  const inChannel = settings.channel.endsWith(`-${nextMinor}`);
  const secondHop = inChannel ? [`${nextMinor}.1`] : [];
  const planned = current === origin ? [settings.to].filter(isNewer) : secondHop;
  const versions = new Set([...planned, patchAfter(current.version, 2), patchAfter(current.version, 1)]);
  const risky = [
    ...version.risky,
    ...[patchAfter(current.version, 4)].filter((later) => !versions.has(later)),
  ];
  const risk = {
    name: 'SlowStorageAttach',
    message: 'Volumes may take minutes to attach after a node reboots.',
    url: 'https://issues.example.com/browse/STOR-2041',
    matchingRules: [{ type: 'Always' }],
  };
  const recommended = {
    type: 'Recommended',
    status: 'False',
    reason: risk.name,
    message: `${risk.message} ${risk.url}`,
    lastTransitionTime: clock.stamp(clock.settled),
  };
  return {
    availableUpdates: [...versions].filter((offered) => !risky.includes(offered)).map(offer),
    conditionalUpdates: risky.map((offered) => ({
      release: offer(offered),
      risks: [risk],
      conditions: [recommended],
    })),
  };
}
