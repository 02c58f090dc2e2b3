import { roleFor } from '../../src/advice/missing-data';
import { type Assessment, assessmentOf } from '../../src/assessment/assess';
import { type Baseline, COMPARED_QUERIES } from '../../src/assessment/baseline';
import { compare, type Comparison } from '../../src/assessment/comparison';
import { diagnose, type Diagnosis } from '../../src/assessment/diagnose';
import { causeKey, firstProblem } from '../../src/assessment/finding-parts';
import type { ShownFinding } from '../../src/assessment/shown-finding';
import { outcomeOf } from '../../src/assessment/summary';
import { releaseName } from '../../src/assessment/wording';
import type { Kind } from '../../src/cluster/kinds';
import type { Snapshot } from '../../src/cluster/snapshot';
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
  /** Only once nothing is left to do but the workers of paused pools, since it takes large lists. */
  comparison: Comparison | undefined;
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

/** Throws if a list failed that may come back, or if one is refused that `wait` cannot do without. */
function requireLists(snapshot: Snapshot, awaited: readonly Kind[], needed: readonly Kind[]): void {
  for (const { query, state, cause } of snapshot.values()) {
    if (state === 'failed' && awaited.includes(query.kind))
      throw new UserError(cause ?? `Could not read ${query.kind} objects.`);
    if (state === 'forbidden' && needed.includes(query.kind))
      throw new LoginError(
        `You may not list ${query.kind} objects. Ask for the ${roleFor(query.kind)} role.`,
      );
  }
}

/** One look at the update. Throws a UserError if the cluster does not give enough for one. */
export async function pollOnce(
  reader: ClusterReader,
  { until, baseline }: { until: Milestone; baseline?: Baseline | undefined },
  signal: AbortSignal,
): Promise<Poll> {
  const now = await reader.now(signal);
  const snapshot = await gather(reader, now, { signal, lookAhead: false });
  const diagnosis = diagnose(snapshot, now, english, { lookAhead: false });
  requireLists(snapshot, BASIC_KINDS, kindsToFinish(diagnosis.update, until));

  let comparison: Comparison | undefined;
  if (baseline) checkBaseline(baseline, snapshot, now);
  if (baseline && (diagnosis.verdict === 'paused' || outcomeOf(diagnosis, until))) {
    const whole = await gather(reader, now, { signal, lookAhead: false, compares: true, known: snapshot });
    // What the baseline holds and cannot be read now must not pass for well.
    const held = COMPARED_QUERIES.filter(({ kind }) => until === 'done' && !baseline.unread.includes(kind));
    const kinds = held.map(({ kind }) => kind);
    requireLists(whole, kinds, kinds);
    comparison = compare(baseline, whole, now);
  }

  const assessment = assessmentOf(diagnosis);
  const { headline } = assessment;
  const progress = counts(assessment);
  const problem = firstProblem(assessment);
  const cause = causeKey(problem);
  return {
    diagnosis,
    assessment,
    problem,
    comparison,
    line: `${headline} (${progress})${problem ? `: ${problem.title}` : ''}`,
    cause,
    key: JSON.stringify([headline, progress, cause]),
  };
}
