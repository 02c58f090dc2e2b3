import { assess, type Assessment, type AssessOptions, lookAt, Seen } from '../../assessment/assess';
import type { Snapshot } from '../../cluster/snapshot';
import type { Translate } from '../../shared/text';
import { MINUTE } from '../../shared/time';
import { stored } from '../common/stored';

const storage = stored('seen', Seen);
let seen: Seen | undefined;

/** The time of a look that saw nothing new is not worth a write. */
const contents = (one: Seen | undefined): string => JSON.stringify({ ...one, at: 0 });

function remember(snapshot: Snapshot, now: number): void {
  if (!seen || now - seen.at > MINUTE) {
    // Another window may have looked meanwhile.
    const saved = storage.read();
    if (!seen || !saved || saved.at > seen.at) seen = saved;
  }
  const last = seen;
  seen = lookAt(last, snapshot, now);
  if (seen !== last && contents(seen) !== contents(last)) storage.write(seen);
}

type Options = AssessOptions & { now: number; t: Translate; isStale?: boolean };

/** Assesses with what this browser has seen of the update, and adds to that unless the data is stale. */
export function assessWithMemory(snapshot: Snapshot, { now, t, isStale, ...options }: Options): Assessment {
  if (!isStale) remember(snapshot, now);
  return assess(snapshot, now, t, { ...options, seen });
}
