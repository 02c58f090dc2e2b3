import { uniqueBy } from '../../cluster/ordering';
import type { Translate } from '../../cluster/translate';
import { compareVersions, minorOf, nextMinorOf } from '../../cluster/versions';
import type { Gap } from '../../evidence/reader';
import { type NextUpdateEstimate, nextUpdateEstimate } from '../../update/estimate';
import { allSymptoms, type Context, type Finding } from '../finding';
import { fold } from '../fold';
import { runRule } from '../run-rule';
import type { Check, CheckContext, NextUpdateRule, Scope } from './check';
import { CHECKS, NOTES, READINESS_CAUSES } from './checks';
import { canEstimate } from './reminders';

/** "Can I start the update to this version, if I accept these findings?" */
export interface Question {
  target?: string | undefined;
  /** Ids of rules, or a finding's own `acceptAs`. */
  accepted?: readonly string[] | undefined;
}

export interface ReadinessFinding extends Finding {
  scope: Scope;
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
  /** The accepted ids that waive nothing. */
  unusedAcceptances: string[];
}

type Outcome = Omit<CheckResult, 'accepted'> & { found: Finding[] };

/** Apart from the check's own id, so that to waive a finding never waives what was not read. */
const uncheckedId = (check: string): string => `unchecked/${check}`;

/** With no target, what stands only in the way of a minor update is a warning that does not block. */
export const blocks = ({ severity, scope }: ReadinessFinding, target: string | undefined): boolean =>
  severity !== 'info' && (scope !== 'minor' || target !== undefined);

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

const idsOf = ({ rule, acceptAs }: Finding): string[] => (acceptAs ? [rule, acceptAs] : [rule]);

const isUnmade = ({ state, reason }: Outcome): boolean => state !== 'not-applicable' && reason !== undefined;

const run = (rule: NextUpdateRule, context: CheckContext): Finding[] =>
  runRule({ ...rule, find: () => rule.find(context) }, context);

function makeCheck(check: Check, context: CheckContext): Outcome {
  const { evidence, target, minorTarget, t } = context;
  const common = { id: check.id, label: check.label(t) };
  const skipped = { ...common, state: 'not-applicable' as const, gaps: [] };
  const exemption = check.whyNotApplicable?.(context);
  if (exemption) return { ...skipped, reason: exemption, found: [] };

  const found = run(check, context);
  const gaps = uniqueBy(check.gaps(evidence), ({ query }) => query.kind);
  const reasons = [
    ...gaps.map((gap) => gapReason(gap, t)),
    ...found.filter(({ inconclusive }) => inconclusive).map(({ detail }) => detail),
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

export function readinessOf(base: Context, { target, accepted = [] }: Question): Readiness {
  const { update, evidence } = base;
  const { version } = update.release;
  const isMinor = minorOf(target) !== minorOf(version) && (compareVersions(target, version) ?? 0) > 0;
  const context = { ...base, target, minorTarget: isMinor ? target : nextMinorOf(version) };
  const results = CHECKS.map((check) => makeCheck(check, context));

  const scopes = new Map(CHECKS.map(({ id, scope }) => [id, scope]));
  const found = [
    ...results.flatMap((result) => result.found),
    ...NOTES.flatMap((rule) => run(rule, context)),
  ];
  const findings = fold(found, READINESS_CAUSES).map((one): ReadinessFinding => {
    const finding: ReadinessFinding = { ...one, scope: scopes.get(one.rule) ?? 'note' };
    const isWaived = idsOf(finding).some((id) => accepted.includes(id));
    return isWaived && blocks(finding, target) ? { ...asNote(finding), accepted: true } : finding;
  });

  const blockers = findings.filter((finding) => blocks(finding, target));
  const blocking = new Set(blockers.flatMap((one) => [one, ...allSymptoms(one)]).map(({ rule }) => rule));
  const isOpen = (result: Outcome): boolean => isUnmade(result) && !accepted.includes(uncheckedId(result.id));
  const used = [
    ...findings.flatMap((finding) => (finding.accepted ? idsOf(finding) : [])),
    ...results.filter(isUnmade).map(({ id }) => uncheckedId(id)),
  ];
  const unblocked = results.some(isOpen) ? 'incomplete' : 'ready';
  return {
    state: blockers.length > 0 ? 'blocked' : unblocked,
    target,
    checks: results.map((result) => {
      const { id, label, state, reason, gaps } = result;
      const hasObjected = state === 'failed' || state === 'unknown';
      return {
        id,
        label,
        state,
        reason,
        gaps,
        accepted: hasObjected && !blocking.has(id) && !isOpen(result),
      };
    }),
    findings,
    unusedAcceptances: accepted.filter((id) => !used.includes(id)),
    estimate: canEstimate(update, evidence) ? nextUpdateEstimate(update) : undefined,
  };
}
