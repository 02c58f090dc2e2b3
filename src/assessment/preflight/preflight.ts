// The pre-flight check is a view of the same problems. "Ready" needs every check that applies to be made on whole
// lists, and none to object.
import type { Context } from '../../advice/actions/action';
import { explain, type Finding } from '../../advice/explain';
import { CHECKS } from '../../advice/problems';
import type { Scope } from '../../advice/problems/advice';
import { isPlatformNamespace } from '../../cluster/safeguards';
import { targetOfCheck } from '../../diagnosis/detect';
import { canEstimate } from '../../diagnosis/detect/lists';
import { NEXT_NOTE_DETECTORS } from '../../diagnosis/detect/target/target';
import { asNote, gradeForPreflight } from '../../diagnosis/grade';
import { mostSevereFirst } from '../../diagnosis/grade/severity';
import { type Cause, groupByCause, withSymptoms } from '../../diagnosis/link';
import { groupBy, unique } from '../../shared/ordering';
import { type NextUpdateEstimate, nextUpdateEstimate } from '../../update/estimate';
import type { Plan } from '../../update/plan';
import {
  type Acceptance,
  acceptanceOf,
  mayGoWithout,
  uncheckedId,
  type UnusedAcceptance,
} from './acceptance';
import { blocksTarget, checkOf, type MadeCheck, makeCheck, scopeOf } from './checks';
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

export interface CheckResult extends Omit<MadeCheck, 'problems' | 'failures'> {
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
  unusedAcceptances: UnusedAcceptance[];
}

function namespaceOf({ problems }: Cause): string | undefined {
  const [namespace, ...others] = unique(problems.map(({ object }) => object.namespace));
  return others.length > 0 || isPlatformNamespace(namespace) ? undefined : namespace;
}

function checkResult(check: MadeCheck, { open, standing }: Acceptance): CheckResult {
  const { problems: _, failures: __, ...result } = check;
  const isOpen = open.includes(check);
  const isObjected = check.state === 'failed' || check.state === 'unknown';
  return {
    ...result,
    uncheckedId: isOpen && mayGoWithout(check) ? uncheckedId(check) : undefined,
    accepted: isObjected && !isOpen && !standing.some((one) => checkOf(one) === check.id),
  };
}

export function preflightOf(base: Context, question: Question): Preflight {
  const { target: asked, windowMinutes, accepted: given = [] } = question;
  const context = { ...base, ...targetOfCheck(asked, base.update), windowMinutes, isPreflight: true };
  const { target, targetImage } = context;
  const { detections, plan, hopOf } = detectAlongHops(base, context);
  const checks = Object.entries(CHECKS).map(([id, check]) => makeCheck(id, check, detections, context));
  const notes = detections.flatMap(({ id, problems }) => (id in NEXT_NOTE_DETECTORS ? problems : []));
  const byId = groupBy(
    [...checks.flatMap(({ problems }) => problems), ...gradeForPreflight(notes, base, target)],
    ({ id }) => id,
  );
  const problems = detections.flatMap(({ id }) => byId.get(id) ?? []);

  const objections = problems.filter((problem) => blocksTarget(problem.severity, scopeOf(problem), target));
  const linked = groupByCause(problems, base);
  const acceptance = acceptanceOf(given, { checks, causes: linked, objections }, base.update);
  const { idsOf, restatementsOf, waived, standing, open } = acceptance;
  const asAccepted = new Map([...waived].map((problem) => [problem, asNote(problem)]));
  const acceptedNotes = new Set(asAccepted.values());

  const regraded = problems.map((one) => asAccepted.get(one) ?? one);
  const causes = waived.size > 0 ? groupByCause(regraded, base) : linked;
  const findings = causes.map((cause): PreflightFinding => {
    const tree = withSymptoms(cause);
    const following = new Set(tree.flatMap(restatementsOf));
    const all = tree.flatMap((one) => one.problems).filter((one) => !following.has(one));
    const grave = all.filter(({ severity }) => severity !== 'info');
    const hop = hopOf(cause.lead);
    return {
      ...explain(cause, { ...context, minorTarget: hop ?? context.minorTarget }),
      namespace: namespaceOf(cause),
      hop,
      scope: scopeOf(cause.lead),
      id: unique((grave.length > 0 ? grave : [cause.lead]).map((one) => idsOf(one)[0])).join(),
      cannotBeAccepted: (grave.length > 0 ? grave : all).some((one) => one.cannotBeAccepted),
      accepted: grave.length === 0 && all.some((one) => acceptedNotes.has(one)),
    };
  });
  const failures = checks.flatMap((check) => check.failures);
  const unblocked = open.length > 0 ? 'incomplete' : 'ready';
  return {
    state: standing.length > 0 ? 'blocked' : unblocked,
    target,
    targetImage,
    windowMinutes,
    plan,
    checks: checks.map((check) => checkResult(check, acceptance)),
    findings: mostSevereFirst([
      ...findings,
      ...failures.map((one) => ({ ...one, scope: 'note' as const, id: one.rule, accepted: false })),
    ]),
    unusedAcceptances: acceptance.unused,
    estimate: canEstimate(base) ? nextUpdateEstimate(base.update) : undefined,
  };
}
