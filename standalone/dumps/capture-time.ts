import { type Kind, KINDS } from '../../src/cluster/kinds';
import type { Outage } from '../../src/cluster/snapshot';
import { unique } from '../../src/shared/ordering';
import { isoTime } from '../../src/shared/time';
import { compareClocks } from './clocks';
import type { DumpFiles } from './dump-files';
import { timeOf } from './objects/timestamps';
import { newestSnapshot, type ReadPart } from './part';

export interface DumpTime {
  /** When the dump was captured, in milliseconds. If it does not say, the newest time in its objects. */
  capturedAt: number;
  /** The time to judge by. */
  now: number;
  /** Warnings about clocks that disagree. Every report shows them, since all durations depend on the time. */
  clockWarnings: string[];
  /** Set if the data was already stale when it was saved, or is stale at `now`. */
  outage: Outage | undefined;
}

const INSIGHTS_NAME = /insights-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)/;

/** People round the time that they give, and saving a dump takes minutes. */
const TOLERANCE_MS = 5 * 60_000;

/** A dump older than this is reported as stale. */
const OLD_MS = 60 * 60_000;

/** Every report parses these kinds anyway, so reading their timestamps costs nothing extra. */
const BASIC_KINDS: readonly Kind[] = ['ClusterVersion', 'ClusterOperator', 'Node', 'MachineConfigPool'];

function timeInName({ label, place }: ReadPart): number {
  const [, date, ...clock] = (place?.layout === 'insights' ? INSIGHTS_NAME.exec(label) : null) ?? [];
  return timeOf(`${date}T${clock.join(':')}Z`);
}

/**
 * Finds the dump's time: the latest capture time of its files, or the newest timestamp in a file that has
 * none. If that, or `givenTime`, is earlier than the objects' own timestamps, a later time is used, with a
 * warning.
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
