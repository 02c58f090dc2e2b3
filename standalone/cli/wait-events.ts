// What `wait` prints.
import type { Comparison } from '../../src/assessment/comparison';
import { comparisonFacts } from '../../src/report/change-record';
import { terminalSafe } from '../../src/report/text-safety';
import { reported, reportedComparison } from '../../src/report/update-report';
import { english } from '../english';
import { safeJson } from './safe-json';
import type { Ending } from './wait-ending';
import type { Poll } from './wait-poll';

export interface WaitEvent {
  event: 'change' | 'outage' | 'recovered' | Ending['type'];
  message: string;
  /** On the cluster's clock. */
  time: number;
  /** The latest reading, which is an old one during an outage. */
  poll: Poll | undefined;
  isOutdated: boolean;
  /** Only the last event has one. */
  exitStatus?: number | undefined;
}

const secondOf = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '');

const comparisonIn = ({ poll, isOutdated, event }: WaitEvent): Comparison | undefined =>
  isOutdated || event === 'change' ? undefined : poll?.diagnosis.comparison;

export function eventText(event: WaitEvent): string {
  const comparison = comparisonIn(event);
  const facts = comparison ? comparisonFacts(comparison, english) : [];
  return [
    `${secondOf(event.time)} ${event.message}`,
    ...facts.map(([label, value]) => `  ${label}: ${value}`),
  ]
    .map(terminalSafe)
    .join('\n');
}

/** One line. Its fields are a promise to users. */
export function eventJson(event: WaitEvent): string {
  const { id = null, name = null } = event.poll?.assessment.cluster ?? {};
  const { assessment, problem } = (event.isOutdated ? undefined : event.poll) ?? {};
  const comparison = comparisonIn(event);
  return safeJson(
    {
      time: secondOf(event.time),
      event: event.event,
      message: event.message,
      cluster: { id, name },
      verdict: assessment?.verdict ?? 'unknown',
      headline: assessment?.headline ?? 'The cluster cannot be read',
      percent: assessment?.percent ?? null,
      finding: problem ? reported(problem) : null,
      comparison: comparison ? reportedComparison(comparison) : null,
      exitStatus: event.exitStatus ?? null,
    },
    0,
  );
}
