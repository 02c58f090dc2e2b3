import type { Assessment } from '../../../assessment/assess';
import type { Outcome } from '../../../assessment/summary';
import type { Translate } from '../../../shared/text';

export interface Announcement {
  title: string;
  body: string;
}

/** The state that the next assessment is compared with. */
export interface LastState extends Pick<Assessment, 'kind' | 'stage' | 'route' | 'isControlPlaneDone'> {
  /** Stays true when the verdict falls back to "may be stuck", since that is not a recovery. */
  isStuck: boolean;
  /** The outcome that was last announced, if the update ended without finishing. */
  endedAs?: Outcome['state'];
}

/** A request does not count, since withdrawing it would then be announced as a finished update. */
export const isRunning = (last: LastState | undefined): boolean =>
  last !== undefined && last.stage !== 'none' && last.stage !== 'release';

function endTitle({ kind }: LastState, t: Translate): string {
  if (kind === 'install') return t('The installation has finished');
  if (kind === 'multi-arch') return t('The migration has finished');
  return kind === 'config-rollout'
    ? t('The configuration rollout has finished')
    : t('The update has finished');
}

function changeBetween(
  before: LastState,
  after: LastState,
  assessment: Assessment,
  t: Translate,
): Announcement | undefined {
  const { headline, findings, route } = assessment;
  if (after.isStuck && !before.isStuck) return { title: headline, body: findings[0]?.title ?? route };
  const wasRunning = isRunning(before);
  if (after.stage === 'none' && wasRunning) return { title: endTitle(before, t), body: before.route };
  if (after.isControlPlaneDone && !before.isControlPlaneDone && wasRunning && after.kind === before.kind)
    return { title: t('The control plane is updated'), body: headline };
  return before.isStuck && !after.isStuck ? { title: t('No longer stuck'), body: headline } : undefined;
}

/** What to tell the admin of a new assessment, if anything, and what to compare the next one with. */
export function nextAnnouncement(
  before: LastState | undefined,
  assessment: Assessment,
  t: Translate,
): { last: LastState | undefined; announcement?: Announcement | undefined } {
  const { verdict, kind, stage, route, isControlPlaneDone, outcome } = assessment;
  // Missing data is neither a recovery nor an end.
  if (verdict === 'unknown') return { last: before };
  // An update that ended badly still counts as running, so that its recovery is announced too.
  if (before && isRunning(before) && outcome && outcome.state !== 'finished') {
    const { state, reason = route } = outcome;
    if (state === 'settling' || state === before.endedAs) return { last: before };
    const title = t('The update has ended, and needs your attention');
    return { last: { ...before, endedAs: state }, announcement: { title, body: reason } };
  }
  const isStuck = verdict === 'stuck' || (verdict === 'slow' && before?.isStuck === true);
  const last = { kind, stage, route, isControlPlaneDone, isStuck };
  return { last, announcement: before && changeBetween(before, last, assessment, t) };
}
