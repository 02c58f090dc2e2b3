import { hasJustEnded, type LastUpdate, lastUpdateOf } from '../update/last-update';
import type { Diagnosis } from './diagnose';
import type { TimelineRow } from './timeline-rows';
import { releaseName, versionsText } from './wording';

/** How the last finished update went. */
export interface UpdateRecord extends Omit<LastUpdate, 'timeline'> {
  route: string;
  timeline: TimelineRow[];
  isRecent: boolean;
}

const isNotable = ({ minutes }: { minutes: number }): boolean => minutes >= 1;

export function updateRecord({ update, finish, now, t }: Diagnosis): UpdateRecord | undefined {
  const last = lastUpdateOf(update);
  if (!last) return undefined;
  const { from, to, multiArch, timeline } = last;
  return {
    ...last,
    finishedAt: finish?.behind.length ? undefined : last.finishedAt,
    slowestOperators: last.slowestOperators.filter(isNotable),
    slowestNodes: last.slowestNodes.filter(isNotable),
    route: multiArch
      ? t('{{version}}, to multi-architecture', { version: releaseName(to) })
      : versionsText(from, to),
    timeline: timeline.map((span) => ({ ...span, troubleSince: undefined })),
    isRecent: hasJustEnded(update, now),
  };
}
