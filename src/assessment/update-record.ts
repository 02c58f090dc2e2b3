import { minutesBetween } from '../cluster/time';
import { type LastUpdate, lastUpdateOf } from '../update/last-update';
import type { Diagnosis } from './diagnose';
import type { TimelineRow } from './timeline-rows';
import { releaseName, versionsText } from './wording';

/** How the last finished update went. */
export interface UpdateRecord extends Omit<LastUpdate, 'timeline'> {
  route: string;
  timeline: TimelineRow[];
  /** Nothing has begun since, and whoever ran it may still be coming back to look. */
  isRecent: boolean;
}

/** Long enough for an update that was left to run over a weekend. */
const RECENT_MINUTES = 3 * 24 * 60;

const isNotable = ({ minutes }: { minutes: number }): boolean => minutes >= 1;

export function updateRecord({ update, now, t }: Diagnosis): UpdateRecord | undefined {
  const last = lastUpdateOf(update);
  if (!last) return undefined;
  const { from, to, multiArch, timeline, finishedAt, controlPlaneFinishedAt } = last;
  return {
    ...last,
    slowestOperators: last.slowestOperators.filter(isNotable),
    slowestNodes: last.slowestNodes.filter(isNotable),
    route: multiArch
      ? t('{{version}}, to multi-architecture', { version: releaseName(to) })
      : versionsText(from, to),
    timeline: timeline.map((span) => ({ ...span, troubleSince: undefined })),
    isRecent:
      update.stage === 'none' && minutesBetween(finishedAt ?? controlPlaneFinishedAt, now) < RECENT_MINUTES,
  };
}
