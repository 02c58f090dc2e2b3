// The pre-flight check is a view of the same problems. "Ready" needs every check that applies to be made on whole
// lists, and none to object.
import type { Context } from '../../advice/actions/action';
import { explain, type ExplainContext, failedCheck, type Finding } from '../../advice/explain';
import { missingSentence } from '../../advice/missing-data';
import { CHECK_OF, CHECKS } from '../../advice/problems';
import type { Check, Scope } from '../../advice/problems/advice';
import { isSameResource } from '../../cluster/resource';
import { isPlatformNamespace } from '../../cluster/safeguards';
import { releaseImageIn } from '../../cluster/versions';
import { type Detection, targetOfCheck } from '../../diagnosis/detect';
import { canEstimate, missingLists } from '../../diagnosis/detect/lists';
import { isVersionUnknown, NEXT_NOTE_DETECTORS } from '../../diagnosis/detect/target/target';
import { asNote, type Graded, gradeForPreflight } from '../../diagnosis/grade';
import { mostSevereFirst, type Severity } from '../../diagnosis/grade/severity';
import { type Cause, groupByCause, withSymptoms } from '../../diagnosis/link';
import type { MissingData } from '../../diagnosis/reader';
import { groupBy, unique, uniqueBy } from '../../shared/ordering';
import { type NextUpdateEstimate, nextUpdateEstimate } from '../../update/estimate';
import { acceptedRisks } from '../../update/offers';
import type { Plan } from '../../update/plan';
import { detectAlongHops } from './hops';

/** "Can I start the update to this version, if I accept these findings?" */
export interface Question {
  /** A whole version, a minor version or a release image. */
  target?: string;
  /** The length of the maintenance window that the update has to fit. */
  windowMinutes?: number;
  /** Ids of rules, or the names of single findings. */
  accepted?: readonly string[];
}

export interface PreflightFinding extends Finding {
  scope: Scope;
  /** What `--accept` takes to waive it. */
  id: string;
  /** It would block, and was waived. */
  accepted: boolean;
  /** Whose it is. Undefined for what is the cluster admin's own. */
  namespace?: string | undefined;
  /** The version of the first hop of the plan that it stops. */
  hop?: string | undefined;
}

export interface CheckResult {
  id: string;
  label: string;
  state: 'passed' | 'failed' | 'unknown' | 'not-applicable';
  /** Why it does not apply, or why all or part of it was not made. */
  reason: string | undefined;
  missing: MissingData[];
  /** What `--accept` takes to go on without it, while it is not made and that is allowed. */
  uncheckedId: string | undefined;
  /** What kept it from passing was waived. */
  accepted: boolean;
}

/** What would block or stall the next update. It never changes the verdict. */
export interface Preflight {
  state: 'ready' | 'blocked' | 'incomplete';
  target: string | undefined;
  targetImage: string | undefined;
  windowMinutes: number | undefined;
  plan: Plan | undefined;
  checks: CheckResult[];
  findings: PreflightFinding[];
  estimate: NextUpdateEstimate | undefined;
  /** The accepted ids that waive nothing, and why. */
  unusedAcceptances: { id: string; why: 'unmatched' | 'ambiguous' | 'refused' }[];
}

type Outcome = Omit<CheckResult, 'accepted' | 'uncheckedId'> & { problems: Graded[]; failures: Finding[] };

/** An alert about the same object, and Upgradeable=False, only repeat a problem, so accepting it accepts them too. */
function restatementsOf(cause: Cause, alerts: readonly Graded[]): Graded[] {
  const isAboutCause = ({ object }: Graded): boolean =>
    cause.problems.some((one) => one.severity !== 'info' && isSameResource(one.object, object));
  return [
    ...('alert' in cause.lead ? [] : alerts.filter(isAboutCause)),
    ...cause.symptoms.flatMap(({ lead, problems }) => (lead.isRestatement ? problems : [])),
  ];
}

/** A separate id, so that accepting a finding does not also accept unread data. */
const uncheckedId = ({ id }: Outcome): string => `unchecked/${id}`;
const checkOf = ({ id }: Graded): string => CHECK_OF.get(id) ?? id;
const scopeOf = (problem: Graded): Scope =>
  CHECK_OF.has(problem.id) ? (CHECKS[checkOf(problem)]?.scope ?? 'any') : 'note';

function namespaceOf({ problems }: Cause): string | undefined {
  const [namespace, ...others] = unique(problems.map(({ object }) => object.namespace));
  return others.length > 0 || isPlatformNamespace(namespace) ? undefined : namespace;
}

/** With no version, what stands only in the way of a minor update is a warning that does not block. */
export const blocksTarget = (severity: Severity, scope: Scope, target: string | undefined): boolean =>
  severity !== 'info' && (scope !== 'minor' || (target !== undefined && !releaseImageIn(target)));

function makeCheck(id: string, check: Check, detections: Detection[], context: ExplainContext): Outcome {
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

/** The ids that name a problem, the one to print first. A name that several checks use names none by itself. */
function acceptIds(problem: Graded, ambiguous: ReadonlySet<string | undefined>): [string, ...string[]] {
  const check = checkOf(problem);
  const name = problem.acceptAs;
  if (!name) return [check];
  return ambiguous.has(name) ? [`${check}/${name}`, check] : [name, `${check}/${name}`, check];
}

export function preflightOf(base: Context, question: Question): Preflight {
  const { target: asked, windowMinutes, accepted: given = [] } = question;
  const context = { ...base, ...targetOfCheck(asked, base.update), windowMinutes, isPreflight: true };
  const { target, targetImage } = context;
  const { detections, plan, hopOf } = detectAlongHops(base, context);
  const outcomes = Object.entries(CHECKS).map(([id, check]) => makeCheck(id, check, detections, context));
  const notes = detections.flatMap(({ id, problems }) => (id in NEXT_NOTE_DETECTORS ? problems : []));
  const byId = groupBy(
    [...outcomes.flatMap(({ problems }) => problems), ...gradeForPreflight(notes, base, target)],
    ({ id }) => id,
  );
  const problems = detections.flatMap(({ id }) => byId.get(id) ?? []);

  const blocks = (problem: Graded): boolean => blocksTarget(problem.severity, scopeOf(problem), target);
  const objections = problems.filter(blocks);
  const byName = [...groupBy(objections, ({ acceptAs }) => acceptAs)];
  const ambiguous = new Set(
    byName.flatMap(([name, group]) => (unique(group.map(checkOf)).length > 1 ? name : [])),
  );
  const accepted = new Set([
    ...given,
    ...acceptedRisks(base.update).map((name) => `next-target-risk/${name}`),
  ]);
  const waived = new Set(
    objections.filter(
      (one) => !one.cannotBeAccepted && acceptIds(one, ambiguous).some((id) => accepted.has(id)),
    ),
  );
  const linked = groupByCause(problems, base);
  const alerts = problems.filter((one) => 'alert' in one);
  const restated = (cause: Cause): Graded[] => restatementsOf(cause, alerts);
  for (const cause of linked.flatMap(withSymptoms))
    if (cause.problems.every((one) => waived.has(one))) for (const one of restated(cause)) waived.add(one);
  const standing = objections.filter((one) => !waived.has(one));
  const asAccepted = new Map([...waived].map((problem) => [problem, asNote(problem)]));
  const acceptedNotes = new Set(asAccepted.values());

  const regraded = problems.map((one) => asAccepted.get(one) ?? one);
  const causes = waived.size > 0 ? groupByCause(regraded, base) : linked;
  const findings = causes.map((cause): PreflightFinding => {
    const tree = withSymptoms(cause);
    const following = new Set(tree.flatMap(restated));
    const all = tree.flatMap((one) => one.problems).filter((one) => !following.has(one));
    const grave = all.filter(({ severity }) => severity !== 'info');
    const hop = hopOf(cause.lead);
    return {
      ...explain(cause, { ...context, minorTarget: hop ?? context.minorTarget }),
      namespace: namespaceOf(cause),
      hop,
      scope: scopeOf(cause.lead),
      id: unique((grave.length > 0 ? grave : [cause.lead]).map((one) => acceptIds(one, ambiguous)[0])).join(),
      cannotBeAccepted: (grave.length > 0 ? grave : all).some((one) => one.cannotBeAccepted),
      accepted: grave.length === 0 && all.some((one) => acceptedNotes.has(one)),
    };
  });
  const failures = outcomes.flatMap((outcome) => outcome.failures);

  const mayGoWithout = (outcome: Outcome): boolean =>
    !outcome.problems.some((one) => one.isInconclusive && one.cannotBeAccepted);
  const unmade = outcomes.filter(({ state, reason }) => state !== 'not-applicable' && reason !== undefined);
  const open = unmade.filter((outcome) => !mayGoWithout(outcome) || !accepted.has(uncheckedId(outcome)));
  const idsIn = (some: Graded[], checks: Outcome[]): Set<string> =>
    new Set([...some.flatMap((one) => acceptIds(one, ambiguous)), ...checks.map(uncheckedId)]);
  const refused = idsIn(standing, open);
  const used = idsIn(objections, unmade);
  const unblocked = open.length > 0 ? 'incomplete' : 'ready';
  return {
    state: standing.length > 0 ? 'blocked' : unblocked,
    target,
    targetImage,
    windowMinutes,
    plan,
    checks: outcomes.map((outcome) => {
      const { problems: _, failures: __, ...check } = outcome;
      const isOpen = open.includes(outcome);
      const isObjected = check.state === 'failed' || check.state === 'unknown';
      return {
        ...check,
        uncheckedId: isOpen && mayGoWithout(outcome) ? uncheckedId(outcome) : undefined,
        accepted: isObjected && !isOpen && !standing.some((one) => checkOf(one) === check.id),
      };
    }),
    findings: mostSevereFirst([
      ...findings,
      ...failures.map((one) => ({ ...one, scope: 'note' as const, id: one.rule, accepted: false })),
    ]),
    unusedAcceptances: given.flatMap((id): Preflight['unusedAcceptances'] => {
      if (refused.has(id)) return [{ id, why: 'refused' }];
      return used.has(id) ? [] : [{ id, why: ambiguous.has(id) ? 'ambiguous' : 'unmatched' }];
    }),
    estimate: canEstimate(base) ? nextUpdateEstimate(base.update) : undefined,
  };
}
