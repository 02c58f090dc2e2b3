import { hasLasted, type Time } from '../../shared/time';
import type { Grace } from '../grace';

export type Severity = 'info' | 'warning' | 'danger';

/** Only what blocks the update now bears on the verdict. Before an update, whatever would block is `blocks-later`. */
export type Impact = 'blocks-now' | 'blocks-later' | 'none';

export interface Grade {
  severity: Severity;
  impact: Impact;
  /** A note about what is usual for a while. It explains other notes, but nothing graver. */
  isRoutine?: boolean;
  /** Something could not be judged, so the update cannot be called progressing, nor the cluster ready. */
  isInconclusive?: boolean;
  /** An update cannot succeed while this holds, so nothing waives it. */
  cannotBeAccepted?: boolean;
}

/** A severity alone has the usual impact. With nothing, the problem is not shown. */
export type Judgement = Severity | (Partial<Grade> & Pick<Grade, 'severity'>) | false | undefined;

export const SEVERITY_RANK: Record<Severity, number> = { info: 0, warning: 1, danger: 2 };

export const maxSeverity = (severities: readonly Severity[]): Severity =>
  severities.reduce((a, b) => (SEVERITY_RANK[b] > SEVERITY_RANK[a] ? b : a), 'info');

export const minSeverity = (a: Severity, b: Severity): Severity =>
  SEVERITY_RANK[b] < SEVERITY_RANK[a] ? b : a;

export const blocksUpdate = ({ severity, impact }: Grade): boolean =>
  severity !== 'info' && impact === 'blocks-now';

/** What blocks the update comes before what merely might, and what cannot be judged before other notes. */
export const weight = (grade: Grade): number =>
  grade.severity === 'info'
    ? Number(grade.isInconclusive ?? false)
    : 4 * SEVERITY_RANK[grade.severity] - (blocksUpdate(grade) ? 0 : 2);

export const mostSevereFirst = <T extends Grade>(all: readonly T[]): T[] =>
  [...all].sort((a, b) => weight(b) - weight(a));

/** `undated` is for a fault whose start nothing records. */
export function severityAfter(grace: Grace, since: Time, now: number, undated: Severity = 'info'): Severity {
  if (since === undefined) return undated;
  if (hasLasted(since, grace.stuck, now)) return 'danger';
  return hasLasted(since, grace.warn, now) ? 'warning' : 'info';
}

/** For what is not worth a note while it is young. */
export const quiet = (severity: Severity): Severity | undefined =>
  severity === 'info' ? undefined : severity;

export const routine = (severity: Severity): Judgement => ({ severity, isRoutine: severity === 'info' });

export const later = (severity: Severity): Judgement => ({ severity, impact: 'blocks-later' });

export const INCONCLUSIVE = { severity: 'info', isInconclusive: true } as const;

export const NOT_JUDGED: Grade = { ...INCONCLUSIVE, impact: 'none' };
