import { assessmentOf, type Assessment } from '../../src/assessment/assess';
import { diagnose, type Diagnosis } from '../../src/assessment/diagnose';
import { releaseName } from '../../src/assessment/wording';
import type { Kind } from '../../src/cluster/kinds';
import { kindsToFinish, type Milestone } from '../../src/update/finish';
import type { ClusterReader } from '../cluster-reader';
import { english } from '../english';
import { gather } from '../gather';
import { LoginError, UserError } from '../user-error';

export interface Poll {
  diagnosis: Diagnosis;
  line: string;
  /** Identifies the state without its durations, so that a line is printed only when the update itself changes. */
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

/** One look at the update. Throws a UserError if the cluster does not give enough for one. */
export async function pollOnce(reader: ClusterReader, until: Milestone, signal: AbortSignal): Promise<Poll> {
  const now = await reader.now(signal);
  const snapshot = await gather(reader, now, { signal, lookAhead: false });
  const diagnosis = diagnose(snapshot, now, english, { lookAhead: false });
  const needed: Kind[] = kindsToFinish(diagnosis.update, until);
  for (const { query, state, cause } of snapshot.values()) {
    if (state === 'failed' && BASIC_KINDS.includes(query.kind))
      throw new UserError(cause ?? `Could not read ${query.kind} objects.`);
    if (state === 'forbidden' && needed.includes(query.kind))
      throw new LoginError(`You may not list ${query.kind} objects. Ask for the cluster-reader role.`);
  }
  const assessment = assessmentOf(diagnosis);
  const { headline, findings } = assessment;
  const progress = counts(assessment);
  const problem = findings.find(({ severity }) => severity !== 'info');
  return {
    diagnosis,
    line: `${headline} (${progress})${problem ? `: ${problem.title}` : ''}`,
    key: JSON.stringify([headline, progress, problem?.rule, problem?.resources[0]]),
  };
}
