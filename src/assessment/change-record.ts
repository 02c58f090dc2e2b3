import { leftToUndo } from '../advice/leftovers';
import type { ShownStep } from '../advice/steps';
import { parseTime } from '../shared/time';
import type { Diagnosis } from './diagnose';
import type { UpdateRecord } from './history';
import { headlineOf } from './summary';

/** What a change ticket needs of the last update, besides its times. */
export interface ChangeRecord {
  /** With no word of the next update. */
  headline: string;
  image: string | undefined;
  /** In the cluster's words. They include the checks that a forced update skipped. */
  acceptedRisks: string | undefined;
  /** Undefined once the update is days old or another is requested, when a pause may be meant for the next. */
  leftToUndo: ShownStep[] | undefined;
}

export function changeRecordOf(diagnosis: Diagnosis, last: UpdateRecord): ChangeRecord {
  const entry = diagnosis.update.version.status?.history?.find(
    ({ startedTime }) => parseTime(startedTime) === last.startedAt,
  );
  return {
    headline: headlineOf({ ...diagnosis, preflight: undefined }, last),
    image: entry?.image,
    acceptedRisks: entry?.acceptedRisks,
    leftToUndo:
      last.isRecent && diagnosis.update.stage === 'none' && diagnosis.lookAhead
        ? leftToUndo(diagnosis)
        : undefined,
  };
}
