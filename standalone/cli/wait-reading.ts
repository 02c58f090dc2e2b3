import { assess } from '../../src/assessment/assess';
import type { Kind } from '../../src/cluster/kinds';
import { CLUSTER_VERSION } from '../../src/cluster/queries';
import { readOne } from '../../src/cluster/snapshot';
import { toReport, type UpdateReport } from '../../src/report/update-report';
import type { ClusterReader } from '../cluster-reader';
import { english } from '../english';
import { gather } from '../gather';
import { LoginError, UserError } from '../user-error';
import type { WaitCommand } from './arguments';

export type Outcome = 'reached' | 'stuck' | 'paused';

export interface Reading {
  /** The cluster's time. */
  now: number;
  line: string;
  /** Changes with the update, and not with the durations that its line may hold. */
  key: string;
  outcome?: Outcome;
}

const NODE_KINDS: Kind[] = ['Node', 'MachineConfigPool'];
const BASIC_KINDS: Kind[] = ['ClusterVersion', 'ClusterOperator', ...NODE_KINDS];

function counts({ percent, operators, pools }: UpdateReport): string[] {
  const updated = operators.filter(({ state }) => state === 'updated').length;
  return [
    ...(percent === null ? [] : [`${percent}%`]),
    `Operators ${updated}/${operators.length}`,
    ...pools.filter(({ total }) => total > 0).map(({ name, done, total }) => `${name} ${done}/${total}`),
  ];
}

function outcomeOf(
  report: UpdateReport,
  isCompleted: boolean,
  until: WaitCommand['until'],
): Outcome | undefined {
  const { verdict, stage, requested } = report;
  // A request that is not yet accepted is the update to wait for, whatever the last one has left.
  const isControlPlaneDone = isCompleted && requested === null && ['worker-nodes', 'none'].includes(stage);
  if (verdict === 'idle' || (until === 'control-plane' && isControlPlaneDone)) return 'reached';
  return verdict === 'stuck' || verdict === 'paused' ? verdict : undefined;
}

/** One look at the update. Throws a UserError if the cluster does not give enough for one. */
export async function takeReading(
  reader: ClusterReader,
  until: WaitCommand['until'],
  signal: AbortSignal,
): Promise<Reading> {
  const now = await reader.now(signal);
  const snapshot = await gather(reader, now, signal);
  for (const { query, state, cause } of snapshot.values()) {
    if (state === 'failed' && BASIC_KINDS.includes(query.kind))
      throw new UserError(cause ?? `Could not read ${query.kind} objects.`);
    if (state === 'forbidden' && until === 'done' && NODE_KINDS.includes(query.kind))
      throw new LoginError(`You may not list ${query.kind} objects. Ask for the cluster-reader role.`);
  }

  const assessment = assess(snapshot, now, english);
  const report = toReport(assessment);
  const { verdict, to, findings } = report;
  const progress = verdict === 'idle' ? `version ${to ?? 'unknown'}` : counts(report).join(', ');
  const problem = findings.find(({ severity }) => severity !== 'info');
  const isCompleted = readOne(snapshot, CLUSTER_VERSION)?.status?.history?.[0]?.state === 'Completed';
  return {
    now,
    line: `${assessment.headline} (${progress})${problem ? `: ${problem.title}` : ''}`,
    key: JSON.stringify([verdict, to, progress, problem?.rule, problem?.resources[0]]),
    outcome: outcomeOf(report, isCompleted, until),
  };
}
