import type { Time } from '../../shared/time';
import type { Problem, ProblemId } from '../detect';
import type { Grace } from '../grace';
import type { Reader } from '../reader';
import type { Judgement, Severity } from './severity';

export interface GradeContext extends Reader {
  target: string | undefined;
  after: (grace: Grace, since: Time, undated?: Severity) => Severity;
}

export type Policy<Id extends ProblemId> = (problem: Problem<Id>, context: GradeContext) => Judgement;
export type Policies = { [Id in ProblemId]?: Policy<Id> };

export const policyFor = ({ id }: Problem, policies: Policies): Policy<ProblemId> | undefined =>
  policies[id] as Policy<ProblemId> | undefined;

/** One policy for every detector of a table. */
export const forEach = <Id extends ProblemId>(detectors: Record<Id, unknown>, policy: Policy<Id>): Policies =>
  Object.fromEntries(Object.keys(detectors).map((id) => [id, policy]));
