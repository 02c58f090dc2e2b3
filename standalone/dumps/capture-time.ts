import { timeOf } from './objects/timestamps';
import { type Part, readParts } from './part';

const INSIGHTS_NAME = /insights-(\d{4}-\d\d-\d\d)-(\d\d)(\d\d)(\d\d)/;

function timeInName({ label, place }: Part): number {
  const [, date, ...clock] = (place?.layout === 'insights' ? INSIGHTS_NAME.exec(label) : null) ?? [];
  return timeOf(`${date}T${clock.join(':')}Z`);
}

/**
 * The latest capture time of the inputs. Files that record none count with the last thing that happened
 * in them. Zero if there is no time at all.
 */
export async function captureTime(parts: readonly Part[]): Promise<number> {
  const loose = await readParts(parts.filter(({ place }) => !place));
  // A gather's own record of time spares parsing its events and pods.
  const gatherIsTimed = loose.some(({ contents }) => contents.capturedAt && !contents.saved);
  const untimed = parts.filter(
    ({ place }) => place && !place.logOfPod && !(gatherIsTimed && place.layout === 'gather'),
  );
  let newest = 0;
  for (const { contents } of [...loose, ...(await readParts(untimed))]) {
    const times = contents.capturedAt
      ? [contents.capturedAt]
      : contents.copies.map((copy) => copy.newestTime);
    newest = times.reduce((a, b) => Math.max(a, b), newest);
  }
  return untimed.reduce((time, part) => Math.max(time, timeInName(part)), newest);
}
