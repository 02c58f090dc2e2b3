// Only this folder decides a severity: by grace periods, the stage of the update, and the cluster's topology.
import { resourceKey } from '../../cluster/resource';
import { type Finish, finishOf } from '../../update/finish';
import { isAtRest } from '../../update/update';
import type { Problem, ProblemId } from '../detect';
import { NODE_POOLS } from '../detect/node/problems';
import type { Reader } from '../reader';
import { beforeUpdate } from './before-update';
import { duringUpdate } from './during-update';
import type { GradeContext } from './policy';
import { type Grade, type Impact, type Judgement, mostSevereFirst, severityAfter } from './severity';

export type Graded<Id extends ProblemId = ProblemId> = Problem<Id> & Grade;

function graded(problem: Problem, judgement: Judgement, impact: Impact): Graded[] {
  if (!judgement) return [];
  return [{ ...problem, impact, ...(typeof judgement === 'string' ? { severity: judgement } : judgement) }];
}

const contextOf = (reader: Reader, target?: string): GradeContext => ({
  ...reader,
  target,
  after: (grace, since, undated) => severityAfter(grace, since, reader.now, undated),
});

/** The test for a problem that keeps an ended update from being called finished. */
export function isIllHealth({ unwell, hasNoNodes }: Finish): (problem: Problem) => boolean {
  const keys = new Set([...unwell, ...(hasNoNodes ? [NODE_POOLS] : [])].map(resourceKey));
  return ({ object, aspect }) => aspect !== 'start' && keys.has(resourceKey(object));
}

/** For the update under way, or the one that has just ended. */
export function gradeForUpdate(problems: readonly Problem[], reader: Reader): Graded[] {
  const { update, now } = reader;
  const context = contextOf(reader);
  const all = problems.flatMap((problem) => graded(problem, duringUpdate(problem, context), 'blocks-now'));
  // When nothing is updating, lasting ill health is a warning that does not block.
  const finish =
    isAtRest(update) && finishOf(update, update.stage === 'none' ? 'done' : 'control-plane', now);
  if (!finish) return all;
  const isUnwell = isIllHealth(finish);
  return all.map((problem) => {
    const isLasting = finish.state === 'unwell' && isUnwell(problem);
    if (update.stage !== 'none' && (!isLasting || problem.severity !== 'info')) return problem;
    const severity = isLasting || problem.isLeftBehind ? 'warning' : 'info';
    return { ...problem, severity, impact: 'none', isRoutine: !isLasting && problem.isRoutine };
  });
}

export function gradeForPreflight(problems: readonly Problem[], reader: Reader, target?: string): Graded[] {
  const context = contextOf(reader, target);
  return problems.flatMap((problem) => graded(problem, beforeUpdate(problem, context), 'blocks-later'));
}

/** For what was accepted, or does not apply to the target. */
export const asNote = (problem: Graded): Graded => ({ ...problem, severity: 'info', isRoutine: true });

/** A cause is as grave as the gravest of its symptoms. */
export function gradeWithSymptoms(own: Grade, symptoms: readonly Grade[]): Grade {
  const [{ severity, impact } = own] = mostSevereFirst([
    own,
    ...symptoms.filter((one) => one.severity !== 'info'),
  ]);
  return { ...own, severity, impact };
}
