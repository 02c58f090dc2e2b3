import { type Kind, KINDS } from '../../src/cluster/kinds';
import { unique } from '../../src/shared/ordering';
import type { Outage } from '../../src/cluster/origin';
import { isoTime } from '../../src/shared/time';
import { compareClocks } from './clocks';
import type { DumpFiles } from './dump-files';
import { timeOf } from './objects/timestamps';
import { newestSnapshot, type ReadPart } from './part';

export interface DumpTime {
  /** When it was captured, in milliseconds, or else the last thing that it saw happen. */
  capturedAt: number;
  /** The time to judge by. */
  now: number;
  /** Sentences about clocks that disagree. They belong in every report, since each duration rests on the time. */
  clockWarnings: string[];
  /** Set where the data was already old when it was saved, or is by `now`. */
  outage: Outage | undefined;
}

const INSIGHTS_NAME = /insights-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)/;

/** People round the time that they give, and saving a dump takes minutes. */
const TOLERANCE_MS = 5 * 60_000;

/** What a cluster was like this long before says too little about it now. */
const OLD_MS = 60 * 60_000;

/** Every report reads these, so their times cost nothing. */
const BASIC_KINDS: readonly Kind[] = ['ClusterVersion', 'ClusterOperator', 'Node', 'MachineConfigPool'];

function timeInName({ label, place }: ReadPart): number {
  const [, date, ...clock] = (place?.layout === 'insights' ? INSIGHTS_NAME.exec(label) : null) ?? [];
  return timeOf(`${date}T${clock.join(':')}Z`);
}

/**
 * The latest capture time of the inputs. Files that record none count with the last thing that happened in them.
 * Neither that nor a given time may lie before what the objects agree on.
 */
export async function dumpTime(files: DumpFiles, givenTime?: number): Promise<DumpTime> {
  const loose = await files.read(undefined);
  const gatherIsTimed = loose.some(({ contents }) => contents.capturedAt && !contents.saved);
  const parts = [loose];
  for (const kind of KINDS) {
    const isRead = BASIC_KINDS.includes(kind) || (kind === 'Event' && !gatherIsTimed);
    parts.push(
      await files.read(kind, ({ place }) => !place?.logOfPod && (isRead || place?.layout === 'insights')),
    );
  }
  const all = parts.flat();
  const isTimed = ({ place, contents }: ReadPart): boolean =>
    Boolean(contents.capturedAt) || (gatherIsTimed && place?.layout === 'gather');
  const { agreed, isTrusted, warnings } = compareClocks(all.flatMap(({ contents }) => contents.copies));

  let capturedAt = 0;
  for (const part of all) {
    const copies = isTimed(part) ? [] : part.contents.copies.filter(isTrusted);
    capturedAt = Math.max(capturedAt, part.contents.capturedAt ?? 0, timeInName(part));
    for (const { newestTime } of copies) capturedAt = Math.max(capturedAt, newestTime);
  }
  if (capturedAt < agreed - TOLERANCE_MS) {
    warnings.push(
      `The dump says that it was captured at ${isoTime(capturedAt)}, but its objects record ${isoTime(agreed)}. The later time is used.`,
    );
    capturedAt = agreed;
  }
  capturedAt ||= Date.now();

  const isTooEarly = givenTime !== undefined && givenTime < agreed - TOLERANCE_MS;
  if (isTooEarly)
    warnings.push(
      `--now ${isoTime(givenTime)} is before what the dump's objects record (${isoTime(agreed)}). The dump's own time, ${isoTime(capturedAt)}, is used.`,
    );
  const now = isTooEarly ? capturedAt : (givenTime ?? capturedAt);
  const ageMs = now - capturedAt;
  if (ageMs > OLD_MS)
    warnings.push(
      `--now ${isoTime(now)} is long after the dump's own time (${isoTime(capturedAt)}). The cluster may have changed since.`,
    );
  const saved = newestSnapshot(loose);
  return {
    capturedAt,
    now,
    clockWarnings: unique([...(saved?.clockWarnings ?? []), ...warnings]),
    outage: ageMs > OLD_MS ? { cause: 'stale', ageMs } : saved?.outage,
  };
}
