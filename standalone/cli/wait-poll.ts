import { roleFor } from '../../src/advice/missing-data';
import { type Assessment, assessmentOf } from '../../src/assessment/assess';
import type { Baseline } from '../../src/assessment/baseline';
import { diagnose, type Diagnosis } from '../../src/assessment/diagnose';
import { causeKey, firstProblem } from '../../src/assessment/finding-parts';
import type { ShownFinding } from '../../src/assessment/shown-finding';
import { releaseName } from '../../src/assessment/wording';
import type { Kind } from '../../src/cluster/kinds';
import { kindsToFinish, type Milestone } from '../../src/update/finish';
import type { ClusterReader } from '../cluster-reader';
import { english } from '../english';
import { gather } from '../gather';
import { LoginError, UserError } from '../user-error';
import { checkBaseline } from './baseline';

export interface Poll {
  diagnosis: Diagnosis;
  assessment: Assessment;
  problem: ShownFinding | undefined;
  line: string;
  /** Identifies the problem without its durations. */
  cause: string;
  /** Identifies the state likewise, so that a line is printed only when the update itself changes. */
  key: string;
}

const BASIC_KINDS: Kind[] = ['ClusterVersion', 'ClusterOperator', 'Node', 'MachineConfigPool'];

function counts({ stage, to, percent, operators, pools }: Assessment): string {
  if (stage === 'none') return `version ${releaseName(to) || 'unknown'}`;
  const updated = operators.filter(({ state }) => state === 'updated').length;
  return [
    ...(percent === undefined ? [] : [`${percent}%`]),
    `Operators ${updated}/${operators.length}`,
    ...pools.filter(({ total }) => total > 0).map(({ name, done, total }) => `${name} ${done}/${total}`),
  ].join(', ');
}

interface PollOptions {
  until: Milestone;
  baseline?: Baseline | undefined;
  isFirst: boolean;
}

/** One look at the update. Throws a UserError if the cluster does not give enough for one. */
export async function pollOnce(
  reader: ClusterReader,
  { until, baseline, isFirst }: PollOptions,
  signal: AbortSignal,
): Promise<Poll> {
  const now = await reader.now(signal);
  // A missing permission should show at the start, and not hours later.
  const compares = baseline && (isFirst ? 'always' : 'at-rest');
  const snapshot = await gather(reader, now, { signal, lookAhead: false, compares });
  const diagnosis = diagnose(snapshot, now, english, { lookAhead: false, baseline });
  const needed = [
    ...kindsToFinish(diagnosis.update, until),
    ...(diagnosis.comparison?.allowance.unread ?? []),
  ];
  for (const { query, state, cause } of snapshot.values()) {
    if (state === 'failed' && BASIC_KINDS.includes(query.kind))
      throw new UserError(cause ?? `Could not read ${query.kind} objects.`);
    if (state === 'forbidden' && needed.includes(query.kind))
      throw new LoginError(
        `You may not list ${query.kind} objects. Ask for the ${roleFor(query.kind)} role.`,
      );
  }
  if (baseline) checkBaseline(baseline, snapshot, now);

  const assessment = assessmentOf(diagnosis);
  const { headline } = assessment;
  const progress = counts(assessment);
  const problem = firstProblem(assessment);
  const cause = causeKey(problem);
  return {
    diagnosis,
    assessment,
    problem,
    line: `${headline} (${progress})${problem ? `: ${problem.title}` : ''}`,
    cause,
    key: JSON.stringify([headline, progress, cause]),
  };
}
