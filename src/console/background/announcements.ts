import type { Assessment } from '../../assessment/assess';
import { causeKey, firstProblem } from '../../assessment/finding-parts';
import { unique } from '../../shared/ordering';
import type { Translate } from '../../shared/text';
import { MINUTE } from '../../shared/time';
import { type Announced, awaitsNews } from './announced';

export interface Announcement {
  title: string;
  body: string;
}

type Running = NonNullable<Announced['running']>;

/** A slow look can arrive after a newer one from the tab. A clock that goes back further has been reset. */
const OVERTAKEN_MS = 5 * MINUTE;

const isRunning = ({ stage }: Assessment): boolean => stage !== 'none' && stage !== 'release';

function endTitle({ kind }: Running, t: Translate): string {
  if (kind === 'install') return t('The installation has finished');
  if (kind === 'multi-arch') return t('The migration has finished');
  return kind === 'config-rollout'
    ? t('The configuration rollout has finished')
    : t('The update has finished');
}

function milestone(before: Running, assessment: Assessment, t: Translate): Announcement | undefined {
  const { stage, kind, headline, isControlPlaneDone } = assessment;
  if (stage === 'none') return { title: endTitle(before, t), body: before.route };
  // With another request pending, the cluster's health is not judged, so this does not say "finished".
  if (stage === 'release') return { title: t('The running update has ended'), body: before.route };
  return isControlPlaneDone && !before.isControlPlaneDone && kind === before.kind
    ? { title: t('The control plane is updated'), body: headline }
    : undefined;
}

interface Trouble extends Announcement {
  /** Its own key first, and then those of milder forms of it, which are no news afterwards. */
  keys: [string, ...string[]];
}

function troubleIn(assessment: Assessment): Trouble | undefined {
  const { verdict, headline, route } = assessment;
  if (verdict !== 'stuck' && verdict !== 'slow') return undefined;
  const finding = firstProblem(assessment);
  const cause = causeKey(finding);
  return { title: headline, body: finding?.title ?? route, keys: [`${verdict},${cause}`, `slow,${cause}`] };
}

/** What to tell the admin of a new assessment, and what to compare the next one with. */
export function nextAnnouncements(
  stored: Announced | undefined,
  assessment: Assessment,
  t: Translate,
): { announced: Announced | undefined; announcements: Announcement[] } {
  const { verdict, kind, route, headline, isControlPlaneDone, outcome, hasFailedRead, now } = assessment;
  const before = awaitsNews(stored, now) ? stored : undefined;
  const told = before?.troubles ?? [];
  const isOvertaken = before !== undefined && now < before.at && before.at - now < OVERTAKEN_MS;
  // Missing data is neither a recovery, nor another cause, nor an end.
  const isDoubtful = hasFailedRead && (outcome ? outcome.state === 'unverified' : told.length > 0);
  if (verdict === 'unknown' || isDoubtful || isOvertaken) return { announced: before, announcements: [] };

  // An update that ended badly still counts as running, so that its recovery is announced too.
  if (before?.running && outcome && outcome.state !== 'finished') {
    const { state, reason = route } = outcome;
    if (state === 'settling' || told.includes(state)) return { announced: before, announcements: [] };
    const title = t('The update has ended, and needs your attention');
    return { announced: { ...before, troubles: [...told, state] }, announcements: [{ title, body: reason }] };
  }

  const trouble = troubleIn(assessment);
  const reached = before?.running && milestone(before.running, assessment, t);
  const hasRecovered = !trouble && !reached && told.length > 0;
  return {
    announced: {
      formatVersion: 1,
      at: now,
      running: isRunning(assessment) ? { kind, route, isControlPlaneDone } : undefined,
      troubles: trouble ? unique([...told, ...trouble.keys]) : [],
    },
    announcements: [
      ...(reached ? [reached] : []),
      ...(trouble && !told.includes(trouble.keys[0]) ? [trouble] : []),
      ...(hasRecovered ? [{ title: t('No longer stuck'), body: headline }] : []),
    ],
  };
}
