import type { HistoryEntry } from '../../../src/cluster/objects';
import { DAY } from '../clock';
import { partsOf, releaseId, releaseOf } from '../releases';
import type { Scene } from '../scene/scene';
import { NEVER } from '../spans';

const PAST_ENTRIES = 9;
// Indexes of the unusual updates in the past history, which is sorted newest first.
const OUTLIER = 2;
const ABANDONED = 4;
const FORCED = 6;

function versionBefore(version: string): string {
  const { major, minor, patch } = partsOf(version);
  return patch >= 3 ? `${major}.${minor}.${patch - 3}` : `${major}.${minor - 1}.17`;
}

/** The install and the updates before minute 0, newest first. */
export function pastHistory({ settings, clock, random, usualMinutes, origin }: Scene): HistoryEntry[] {
  if (settings.kind === 'install') return [];
  const entries: HistoryEntry[] = [];
  let { version } = origin;
  let newerStart = 0;
  for (let age = 0; age < PAST_ENTRIES; age++) {
    const release = releaseOf(version);
    const install = age === PAST_ENTRIES - 1;
    const jitter = age === 0 ? 1 : random.between(`history/${age}`, 0.85, 1.2);
    const minutes = usualMinutes * jitter * (age === OUTLIER ? 5.5 : 1);
    const pause = age === ABANDONED ? 0 : random.between(`history/${age}/pause`, 15, 35) * DAY;
    const usualEnd = age === 0 ? clock.settled : newerStart - pause;
    const end = install ? clock.born + 34 : usualEnd;
    newerStart = install ? clock.born : end - (age === ABANDONED ? minutes * 0.3 : minutes);
    entries.push({
      state: age === ABANDONED ? 'Partial' : 'Completed',
      version,
      image: release.image,
      startedTime: clock.stamp(newerStart),
      completionTime: clock.stamp(end),
      verified: !install && age !== FORCED,
      ...(age === FORCED && {
        acceptedRisks: `Target release ${releaseId(release)} cannot be verified, but continuing anyway because the update was forced: unable to verify ${release.image.split('@')[1]} against keyrings: verifier-public-key-redhat`,
      }),
    });
    version = versionBefore(version);
  }
  return entries;
}

/** The entries of the targets that have been accepted by this minute, newest first. */
export function recentHistory(
  { targets, clock, controlPlaneDone, settings }: Scene,
  minute: number,
): HistoryEntry[] {
  const accepted = targets.filter((target) => target.accepted <= minute);
  const completed = controlPlaneDone <= minute ? controlPlaneDone : NEVER;
  return accepted
    .map(({ release, accepted: started }, index) => {
      const replaced = accepted[index + 1]?.accepted;
      const ended = replaced ?? completed;
      return {
        state: replaced === undefined && ended !== NEVER ? 'Completed' : 'Partial',
        version: release.version,
        image: release.image,
        startedTime: clock.stamp(started),
        completionTime: ended === NEVER ? null : clock.stamp(ended),
        verified: settings.kind !== 'install',
      };
    })
    .reverse();
}
