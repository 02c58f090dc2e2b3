import { minorOf, patchAfter, releaseOf, type SimulatedRelease } from '../releases';
import type { Scene } from '../scene/scene';
import type { Body } from '../track';

/** What the update service offers to a cluster on this release: a few updates, and one with a risk. */
export function offeredUpdates({ settings, origin, clock }: Scene, current: SimulatedRelease): Body {
  const offer = (version: string): object => ({
    version,
    image: releaseOf(version, current.architecture).image,
  });
  const risky = patchAfter(current.version, 4);
  const versions = new Set([
    ...(current === origin ? [settings.to] : []),
    patchAfter(current.version, 2),
    patchAfter(current.version, 1),
  ]);
  const risk = {
    name: 'SlowStorageAttach',
    message: `Volumes may take minutes to attach after a node reboots into ${minorOf(risky)}.`,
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
    availableUpdates: [...versions].map(offer),
    conditionalUpdates: versions.has(risky)
      ? []
      : [{ release: offer(risky), risks: [risk], conditions: [recommended] }],
  };
}
