import { leftToUndo } from '../advice/leftovers';
import type { ShownStep } from '../advice/steps';
import type { Time } from '../shared/time';
import type { Diagnosis } from './diagnose';
import { type Installed, installedAt, type UpdateRecord } from './history';
import { headlineOf } from './summary';
import { versionsText } from './wording';

/** What a change ticket needs of one update. */
export interface ChangeRecord extends Installed, Pick<UpdateRecord, 'route'> {
  startedAt: Time;
  controlPlaneFinishedAt: Time;
  /** Undefined while its workers are paused. */
  finished: UpdateRecord | undefined;
  /** With no word of the next update. */
  headline: string;
  /** The update is still the news, so a pause is not yet taken to be meant for the next. */
  isCurrent: boolean;
  /** Undefined where that was not looked into. */
  leftToUndo: ShownStep[] | undefined;
}

export function changeRecordOf(
  diagnosis: Diagnosis,
  last: UpdateRecord | undefined,
): ChangeRecord | undefined {
  const { update, verdict, lookAhead } = diagnosis;
  const { kind, stage, from, to, startedAt, release } = update;
  const isPaused = verdict === 'paused' && kind === 'update';
  const finished = stage === 'none' || last?.isRecent ? last : undefined;
  const facts = isPaused
    ? {
        ...installedAt(startedAt, update),
        route: versionsText(from, to),
        startedAt,
        controlPlaneFinishedAt: release.completedAt,
      }
    : finished;
  if (!facts) return undefined;
  const isCurrent = isPaused || (stage === 'none' && last?.isRecent === true);
  return {
    ...facts,
    finished: isPaused ? undefined : finished,
    headline: headlineOf({ ...diagnosis, preflight: undefined }, last),
    isCurrent,
    leftToUndo: isCurrent && lookAhead ? leftToUndo(diagnosis) : undefined,
  };
}
