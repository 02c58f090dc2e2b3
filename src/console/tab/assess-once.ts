import type { Assessment } from '../../assessment/assess';
import { askInRounds } from '../../assessment/gather';
import type { Snapshot } from '../../cluster/snapshot';
import type { Translate } from '../../shared/text';
import { MAX_IN_FLIGHT } from '../../watch/request-queue';
import { listOnce } from '../../watch/requests';
import { assessWithMemory } from './assess-with-memory';
import { keptBaseline } from './baseline/kept-baseline';

/** The tab's own assessment, without the look ahead, which would read every node's pods. */
export async function assessOnce(known: Snapshot, now: number, t: Translate): Promise<Assessment> {
  const lister = { list: listOnce, concurrency: MAX_IN_FLIGHT };
  const baseline = keptBaseline.read();
  const snapshot = await askInRounds(
    lister,
    now,
    { lookAhead: false, compares: baseline && 'at-rest' },
    known,
  );
  return assessWithMemory(snapshot, { now, t, lookAhead: false, baseline });
}
