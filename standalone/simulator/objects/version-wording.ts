// How the version operator words its Progressing and Failing conditions.
import type { ConditionState } from '../clock';
import type { OperatorPlan } from '../plan/plan';

export interface Opinion {
  progressing: ConditionState;
  failing: ConditionState;
}

const MANIFESTS = 903;

export const patienceFor = ({ name }: OperatorPlan): number => (name === 'machine-config' ? 90 : 30);
export const namesOf = (operators: readonly OperatorPlan[]): string =>
  operators
    .map(({ name }) => name)
    .sort()
    .join(', ');
export const reasonFor = (operators: readonly OperatorPlan[], state: string): string =>
  `ClusterOperator${operators.length > 1 ? 's' : ''}${state}`;

/** `status` is that of Progressing, which stays True through a failure in an update. */
export function failure(
  prefix: string,
  status: string,
  reason: string,
  message: string,
  summary: string,
): Opinion {
  return {
    progressing: { status, reason, message: `${prefix}: ${summary}` },
    failing: { status: 'True', reason, message },
  };
}

/** The reason, message and summary of a failure. */
export function blame(
  operators: readonly OperatorPlan[],
  state: 'NotAvailable' | 'Degraded',
): [string, string, string] {
  const adjective = state === 'Degraded' ? 'degraded' : 'not available';
  const names = namesOf(operators);
  return operators.length > 1
    ? [
        reasonFor(operators, state),
        `Cluster operators ${names} are ${adjective}`,
        `some cluster operators are ${adjective}`,
      ]
    : [
        reasonFor(operators, state),
        `Cluster operator ${names} is ${adjective}`,
        `the cluster operator ${names} is ${adjective}`,
      ];
}

export function multipleErrors(
  prefix: string,
  operators: readonly OperatorPlan[],
  state: 'NotAvailable' | 'Degraded',
): Opinion {
  const [reason, message] = blame(operators, state);
  return {
    progressing: {
      status: 'True',
      reason: 'MultipleErrors',
      message: `${prefix}: an unknown error has occurred: MultipleErrors`,
    },
    failing: { status: 'True', reason, message },
  };
}

export function working(version: string, share: number, reason?: string, wait?: string): ConditionState {
  const done = Math.floor(MANIFESTS * share);
  const counts = `${done} of ${MANIFESTS} done (${Math.floor((done * 100) / MANIFESTS)}% complete)`;
  return {
    status: 'True',
    ...(reason && { reason }),
    message: `Working towards ${version}: ${counts}${wait ? `, ${wait}` : ''}`,
  };
}

export function overdueText(overdue: readonly OperatorPlan[]): string {
  const [first] = overdue;
  return `waiting on ${namesOf(overdue)} over ${first ? patienceFor(first) : 0} minutes which is longer than expected`;
}

export const objectionOf = (operator: string, message: string): string =>
  `Cluster operator ${operator} should not be upgraded between minor versions: ${message}`;
