import type { Context } from '../advice/actions/action';
import { withCircumstances } from '../advice/circumstances';
import { explain, failedCheck, type Finding } from '../advice/explain';
import type { Kind } from '../cluster/kinds';
import type { Snapshot } from '../cluster/snapshot';
import { detect, targetOfCheck } from '../diagnosis/detect';
import { gradeForUpdate, isIllHealth } from '../diagnosis/grade';
import { blocksUpdate, mostSevereFirst } from '../diagnosis/grade/severity';
import { type Cause, groupByCause, withSymptoms } from '../diagnosis/link';
import type { Reader } from '../diagnosis/reader';
import { unverifiedWaits } from '../diagnosis/waits';
import type { Translate } from '../shared/text';
import { type Estimate, estimateOf } from '../update/estimate';
import { type Finish, finishOf } from '../update/finish';
import { lastMoveOf, type Move } from '../update/last-move';
import { hasJustEnded } from '../update/last-update';
import { percentOf } from '../update/progress';
import { type Seen, seenOf, withSeen } from '../update/seen';
import { isAtRest, type Update } from '../update/update';
import type { Baseline } from './baseline';
import { clusterIdentity } from './cluster-identity';
import { baselineRefusal, compare, type Comparison } from './comparison';
import { readerOf, type Scope } from './needed-queries';
import { type Preflight, preflightOf, type Question } from './preflight/preflight';
import { areConfigsLoading, countedKinds, kindsNeededForVerdict, type Sources, sourcesOf } from './sources';

export type Verdict = 'idle' | 'progressing' | 'paused' | 'slow' | 'stuck' | 'unknown';

/** What was read and what it means, before it is put into words for a view. */
export interface Diagnosis extends Context {
  snapshot: Snapshot;
  sources: Sources;
  /** The first answers are still arriving, so nothing should be shown as the truth yet. */
  loading: boolean;
  /** The verdict is `unknown` only because evidence that was asked for has yet to arrive. */
  isReading: boolean;
  verdict: Verdict;
  percent: number | undefined;
  estimate: Estimate | undefined;
  lastMove: Move | undefined;
  comparison: Comparison | undefined;
  /** Undefined while an update has work left. */
  finish: Finish | undefined;
  /** The likeliest cause first. */
  findings: Finding[];
  preflight: Preflight | undefined;
  /** It changes what is shown, and never a finding or the verdict. */
  seen?: Seen | undefined;
}

/** Long after an update, ill health is a matter for the pre-flight check alone. */
function mattersAfterUpdate(cause: Cause, finish: Finish | undefined, { update, now }: Reader): boolean {
  if (!finish) return false;
  if (cause.lead.isLeftBehind) return finish.behind.length > 0;
  return (
    hasJustEnded(update, now) &&
    withSymptoms(cause).some(({ problems }) => problems.some(isIllHealth(finish)))
  );
}

function findingsOf(context: Context, finish: Finish | undefined): Finding[] {
  const detections = detect(context);
  const problems = detections.flatMap(({ problems }) => problems);
  const findings = groupByCause(gradeForUpdate(problems, context), context)
    .filter((cause) => context.update.stage !== 'none' || mattersAfterUpdate(cause, finish, context))
    .map((cause) =>
      explain(cause, { ...context, ...targetOfCheck(undefined, context.update), isPreflight: false }),
    )
    .map((finding) => withCircumstances(finding, context))
    .sort((a, b) => (a.dueInMinutes ?? 0) - (b.dueInMinutes ?? 0));
  return mostSevereFirst([
    ...findings,
    ...detections.flatMap((one) => ('error' in one ? failedCheck(one.id, one.error, context) : [])),
    ...context.errors.map((error) => failedCheck('evidence', error, context)),
  ]);
}

function verdictOf(update: Update, findings: Finding[], isUnread: boolean): Verdict {
  // A fault that is proven stays proven, whatever else cannot be read.
  const [worst] = findings.filter(blocksUpdate);
  if (worst) return worst.severity === 'danger' ? 'stuck' : 'slow';
  if (isUnread || findings.some(({ isInconclusive }) => isInconclusive)) return 'unknown';
  if (update.stage === 'none') return 'idle';
  return isAtRest(update) ? 'paused' : 'progressing';
}

export interface DiagnoseOptions extends Question, Pick<Scope, 'lookAhead'> {
  /** Ignored if it is of another cluster. */
  baseline?: Baseline | undefined;
}

export function diagnose(
  snapshot: Snapshot,
  now: number,
  t: Translate,
  { lookAhead = true, baseline, ...question }: DiagnoseOptions = {},
): Diagnosis {
  const context: Context = { ...readerOf(snapshot, now, lookAhead), t };
  const { update } = context;
  const sources = sourcesOf(snapshot, update);
  const stateOf = (kind: Kind): string => sources[kind] ?? 'loading';
  const counted = countedKinds(update).map(stateOf);
  const loading =
    [...counted, update.operatorsState].includes('loading') || areConfigsLoading(snapshot, update);
  const hasStatus = (update.version.status?.desired ?? update.release.entry) !== undefined;
  const isUnread =
    loading || !hasStatus || kindsNeededForVerdict(update).some((kind) => stateOf(kind) !== 'ready');

  const isComparable = baseline && !loading && !baselineRefusal(baseline, clusterIdentity(snapshot), now, t);
  const comparison = isComparable ? compare(baseline, snapshot, now) : undefined;
  const finish = loading ? undefined : finishOf(update, 'done', now, comparison?.allowance);
  const findings = loading ? [] : findingsOf(context, finish);
  const verdict = verdictOf(update, findings, isUnread);
  const isCounted =
    !loading && hasStatus && (verdict === 'idle' || counted.every((state) => state === 'ready'));
  return {
    ...context,
    snapshot,
    sources,
    loading,
    isReading:
      verdict === 'unknown' &&
      unverifiedWaits(context).some(({ missing }) => missing.some(({ state }) => state === 'loading')),
    verdict,
    percent: isCounted ? percentOf(update) : undefined,
    estimate: isCounted && verdict === 'progressing' ? estimateOf(update, now) : undefined,
    // What was not read may have moved since.
    lastMove: isCounted ? lastMoveOf(update, now) : undefined,
    comparison,
    finish,
    findings,
    preflight:
      lookAhead && !loading && hasStatus && isAtRest(update) ? preflightOf(context, question) : undefined,
  };
}

export function withMemory(diagnosis: Diagnosis, memory: Seen | undefined): Diagnosis {
  const { update, lastMove, percent, now } = diagnosis;
  const seen = seenOf(memory, update, now);
  if (!seen) return diagnosis;
  const move = percent === undefined ? lastMove : lastMoveOf(update, now, seen.running?.lastMove);
  return { ...diagnosis, seen, update: withSeen(update, seen), lastMove: move };
}
