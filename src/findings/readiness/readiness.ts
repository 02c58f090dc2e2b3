// What must be seen to hold for "ready": every check that applies was made on whole lists, and none objects.
import { compareVersions, minorOf, nextMinorOf } from '../../cluster/versions';
import type { Gap } from '../../evidence/reader';
import { unique, uniqueBy } from '../../shared/ordering';
import type { Translate } from '../../shared/translate';
import { type NextUpdateEstimate, nextUpdateEstimate } from '../../update/estimate';
import { acceptedRisks } from '../../update/offers';
import { allSymptoms, type Context, type Finding } from '../finding';
import { fold } from '../fold';
import { runRule } from '../run-rule';
import { ambiguousNames, idsOf, qualifiedId, uncheckedId } from './acceptance';
import type { Check, CheckContext, NextUpdateRule, Scope } from './check';
import { CHECKS, NOTES, READINESS_CAUSES } from './checks';
import { canEstimate } from './reminders';
import { targetRisks } from './update-risks';

/** "Can I start the update to this version, if I accept these findings?" */
export interface Question {
  target?: string | undefined;
  /** Ids of rules, or a finding's own `acceptAs`. */
  accepted?: readonly string[] | undefined;
}

export interface ReadinessFinding extends Finding {
  scope: Scope;
  /** What `--accept` takes to waive it. */
  id: string;
  /** It would block, and was waived. */
  accepted?: true;
}

export interface CheckResult {
  id: string;
  label: string;
  state: 'passed' | 'failed' | 'unknown' | 'not-applicable';
  /** Why it does not apply, or why all or part of it was not made. */
  reason: string | undefined;
  /** What it needs and has not seen. */
  gaps: Gap[];
  /** What `--accept` takes to go on without it, while it is not made and that is allowed. */
  uncheckedId: string | undefined;
  /** What kept it from passing was waived. */
  accepted: boolean;
}

/** What would block or stall the next update. It never changes the verdict. */
export interface Readiness {
  state: 'ready' | 'blocked' | 'incomplete';
  target: string | undefined;
  checks: CheckResult[];
  findings: ReadinessFinding[];
  estimate: NextUpdateEstimate | undefined;
  /** The accepted ids that waive nothing, and why. */
  unusedAcceptances: { id: string; why: 'unmatched' | 'ambiguous' | 'refused' }[];
}

type Outcome = Omit<CheckResult, 'accepted' | 'uncheckedId'> & { found: Finding[] };

/** With no target, what stands only in the way of a minor update is a warning that does not block. */
export const blocks = (
  { severity, scope }: Pick<ReadinessFinding, 'severity' | 'scope'>,
  target: string | undefined,
): boolean => severity !== 'info' && (scope !== 'minor' || target !== undefined);

function gapReason({ query: { kind }, state }: Gap, t: Translate): string {
  switch (state) {
    case 'forbidden':
      return t('You do not have permission to read {{kind}} objects.', { kind });
    case 'partial':
      return t('Only some {{kind}} objects could be read.', { kind });
    case 'loading':
    case 'not-asked':
      return t('The {{kind}} objects have not been read yet.', { kind });
    default:
      return t('No {{kind}} objects could be read.', { kind });
  }
}

const asNote = <T extends Finding>(finding: T): T => ({
  ...finding,
  severity: 'info',
  symptoms: finding.symptoms.map(asNote),
});

const isUnmade = ({ state, reason }: Outcome): boolean => state !== 'not-applicable' && reason !== undefined;

const mayGoWithout = ({ found }: Outcome): boolean =>
  !found.some(({ inconclusive, cannotBeAccepted }) => inconclusive && cannotBeAccepted);

const run = (rule: NextUpdateRule, context: CheckContext): Finding[] =>
  runRule({ ...rule, find: () => rule.find(context) }, context);

function makeCheck(check: Check, context: CheckContext): Outcome {
  const { evidence, target, minorTarget, t } = context;
  const common = { id: check.id, label: check.label(t) };
  const skipped = { ...common, state: 'not-applicable' as const, gaps: [] };
  const exemption = check.whyNotApplicable?.(context);
  if (exemption) return { ...skipped, reason: exemption, found: [] };

  const found = run(check, context);
  const gaps = check.gaps(evidence);
  const reasons = [
    ...uniqueBy(gaps, ({ query }) => query.kind).map((gap) => gapReason(gap, t)),
    ...unique(found.filter(({ inconclusive }) => inconclusive).map(({ detail }) => detail)),
  ];
  const isClear = found.length + reasons.length === 0;
  if (check.scope === 'minor' && target !== minorTarget && (target !== undefined || !isClear)) {
    const reason = t('It applies only to a minor update.');
    return { ...skipped, reason, found: target ? found.map(asNote) : found };
  }
  const unfailed = reasons.length > 0 ? 'unknown' : 'passed';
  const state = found.some(({ severity }) => severity !== 'info') ? 'failed' : unfailed;
  return { ...common, state, reason: reasons.join(' ') || undefined, gaps, found };
}

export function readinessOf(base: Context, { target, accepted: given = [] }: Question): Readiness {
  const { update, evidence } = base;
  const { version } = update.release;
  const isMinor = minorOf(target) !== minorOf(version) && (compareVersions(target, version) ?? 0) > 0;
  const minorTarget = isMinor ? target : nextMinorOf(version, update.version.spec?.channel);
  const context = { ...base, target, minorTarget };
  const results = CHECKS.map((check) => makeCheck(check, context));
  const scopes = new Map(CHECKS.map(({ id, scope }) => [id, scope]));
  const found = fold(
    [...results.flatMap((result) => result.found), ...NOTES.flatMap((rule) => run(rule, context))],
    READINESS_CAUSES,
  ).map((finding) => ({ ...finding, scope: scopes.get(finding.rule) ?? ('note' as const) }));

  const accepted = [...given, ...acceptedRisks(update).map((name) => qualifiedId(targetRisks.id, name))];
  const objections = found.filter((finding) => blocks(finding, target));
  const ambiguous = ambiguousNames(objections);
  const findings = found.map((finding): ReadinessFinding => {
    const ids = idsOf(finding, ambiguous);
    const isWaived = !finding.cannotBeAccepted && ids.some((id) => accepted.includes(id));
    return isWaived && blocks(finding, target)
      ? { ...asNote(finding), id: ids[0], accepted: true }
      : { ...finding, id: ids[0] };
  });
  const blockers = findings.filter((finding) => blocks(finding, target));
  const blocking = new Set(blockers.flatMap((one) => [one, ...allSymptoms(one)]).map(({ rule }) => rule));
  const unmade = results.filter(isUnmade);
  const open = unmade.filter((result) => !mayGoWithout(result) || !accepted.includes(uncheckedId(result.id)));

  const idsIn = (some: readonly Finding[], checks: readonly Outcome[]): string[] => [
    ...some.flatMap((finding) => idsOf(finding, ambiguous)),
    ...checks.map(({ id }) => uncheckedId(id)),
  ];
  const [standing, all] = [idsIn(blockers, open), idsIn(objections, unmade)];
  const unblocked = open.length > 0 ? 'incomplete' : 'ready';
  return {
    state: blockers.length > 0 ? 'blocked' : unblocked,
    target,
    checks: results.map((result) => {
      const { id, label, state, reason, gaps } = result;
      const isOpen = open.includes(result);
      return {
        id,
        label,
        state,
        reason,
        gaps,
        uncheckedId: isOpen && mayGoWithout(result) ? uncheckedId(id) : undefined,
        accepted: (state === 'failed' || state === 'unknown') && !blocking.has(id) && !isOpen,
      };
    }),
    findings,
    unusedAcceptances: given.flatMap((id): Readiness['unusedAcceptances'] => {
      if (standing.includes(id)) return [{ id, why: 'refused' }];
      return all.includes(id) ? [] : [{ id, why: ambiguous.includes(id) ? 'ambiguous' : 'unmatched' }];
    }),
    estimate: canEstimate(update, evidence) ? nextUpdateEstimate(update) : undefined,
  };
}
