import type { Assessment, Outcome } from '../../../assessment/assess';
import type { Translate } from '../../../shared/translate';

export interface Announcement {
  title: string;
  body: string;
}

/** What has been seen of the update so far. */
export interface Seen extends Pick<Assessment, 'kind' | 'stage' | 'route' | 'isControlPlaneDone'> {
  /** Stays true through "may be stuck", which is no recovery. */
  isStuck: boolean;
  /** How it was last said to have ended, while that is short of finished. */
  endedAs?: Outcome['state'];
}

/** Not so for a mere request, which ends in idle too when it is withdrawn. */
export const isRunning = (seen: Seen | undefined): boolean =>
  seen !== undefined && seen.stage !== 'none' && seen.stage !== 'release';

function endTitle({ kind }: Seen, t: Translate): string {
  if (kind === 'install') return t('The installation has finished');
  if (kind === 'multi-arch') return t('The migration has finished');
  return kind === 'config-rollout'
    ? t('The configuration rollout has finished')
    : t('The update has finished');
}

function changeBetween(
  before: Seen,
  after: Seen,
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
export function announcementOf(
  before: Seen | undefined,
  assessment: Assessment,
  t: Translate,
): { seen: Seen | undefined; announcement?: Announcement | undefined } {
  const { verdict, kind, stage, route, isControlPlaneDone, outcome } = assessment;
  // Missing data is neither a recovery nor an end.
  if (verdict === 'unknown') return { seen: before };
  // The update counts as running until it has earned "finished", so that a recovery is announced too.
  if (before && isRunning(before) && outcome && outcome.state !== 'finished') {
    const { state, reason = route } = outcome;
    if (state === 'settling' || state === before.endedAs) return { seen: before };
    const title = t('The update has ended, and needs your attention');
    return { seen: { ...before, endedAs: state }, announcement: { title, body: reason } };
  }
  const isStuck = verdict === 'stuck' || (verdict === 'slow' && before?.isStuck === true);
  const seen = { kind, stage, route, isControlPlaneDone, isStuck };
  return { seen, announcement: before && changeBetween(before, seen, assessment, t) };
}
