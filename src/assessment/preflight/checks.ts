// One check: the problems that it gathers, and whether it could be made.
import { explain, type ExplainContext, failedCheck, type Finding } from '../../advice/explain';
import { missingSentence } from '../../advice/missing-data';
import { CHECK_OF, CHECKS } from '../../advice/problems';
import type { Check, Scope } from '../../advice/problems/advice';
import { releaseImageIn } from '../../cluster/versions';
import type { Detection } from '../../diagnosis/detect';
import { missingLists } from '../../diagnosis/detect/lists';
import { isVersionUnknown } from '../../diagnosis/detect/target/target';
import { asNote, type Graded, gradeForPreflight } from '../../diagnosis/grade';
import type { Severity } from '../../diagnosis/grade/severity';
import { groupByCause } from '../../diagnosis/link';
import type { MissingData } from '../../diagnosis/reader';
import { unique, uniqueBy } from '../../shared/ordering';

export interface MadeCheck {
  id: string;
  label: string;
  state: 'passed' | 'failed' | 'unknown' | 'not-applicable';
  /** Why it does not apply, or why all or part of it was not made. */
  reason: string | undefined;
  missing: MissingData[];
  problems: Graded[];
  /** Of its detectors that threw. */
  failures: Finding[];
}

export const checkOf = ({ id }: Graded): string => CHECK_OF.get(id) ?? id;

export const scopeOf = (problem: Graded): Scope =>
  CHECK_OF.has(problem.id) ? (CHECKS[checkOf(problem)]?.scope ?? 'any') : 'note';

/** With no version, what stands only in the way of a minor update is a warning that does not block. */
export const blocksTarget = (severity: Severity, scope: Scope, target: string | undefined): boolean =>
  severity !== 'info' && (scope !== 'minor' || (target !== undefined && !releaseImageIn(target)));

export function makeCheck(
  id: string,
  check: Check,
  detections: Detection[],
  context: ExplainContext,
): MadeCheck {
  const { target, minorTarget, t } = context;
  const skipped = { id, label: check.label(t), state: 'not-applicable' as const, missing: [], failures: [] };
  const exemption = check.whyNotApplicable?.(context);
  if (exemption) return { ...skipped, reason: exemption, problems: [] };
  const own = detections.filter((detection) => CHECK_OF.get(detection.id) === id);
  const found = own.flatMap((detection) => detection.problems);
  const problems = gradeForPreflight(found, context, target);
  const missing = [
    ...missingLists(check.lists ?? [], context),
    ...own.flatMap((detection) => detection.missing),
  ];
  const failures = own.flatMap((detection) =>
    'error' in detection ? failedCheck(id, detection.error, context) : [],
  );
  const inconclusive = problems.filter(({ isInconclusive }) => isInconclusive);
  const doubts = groupByCause(inconclusive, context);
  const reasons = unique([
    ...uniqueBy(missing, ({ query }) => query.kind).map((one) => missingSentence([one], t)),
    ...[...failures, ...doubts.map((doubt) => explain(doubt, context))].map(({ detail }) => detail),
  ]);
  if (isVersionUnknown(context) && (check.scope === 'minor' || check.needsVersion)) {
    const reason = t(
      "The image's version is not known. Give it as a tag, as in REPOSITORY:4.21.3@sha256:DIGEST.",
    );
    return { ...skipped, state: 'unknown', reason, missing, problems, failures };
  }
  const isClear = problems.length + reasons.length === 0;
  if (check.scope === 'minor' && target !== minorTarget && (target !== undefined || !isClear))
    return {
      ...skipped,
      reason: t('It applies only to a minor update.'),
      problems: target ? problems.map(asNote) : problems,
    };
  const unfailed = reasons.length > 0 ? 'unknown' : 'passed';
  const state = problems.some(({ severity }) => severity !== 'info') ? 'failed' : unfailed;
  return { ...skipped, state, reason: reasons.join(' ') || undefined, missing, problems, failures };
}
