import type { Kind } from '../cluster/kinds';
import type { Snapshot } from '../cluster/snapshot';
import { evidenceOf } from '../evidence/evidence';
import type { Scene } from '../evidence/reader';
import { findingsAfterUpdate, withLastingIllHealth } from '../findings/after-update';
import { type Context, type Finding, holdsUp } from '../findings/finding';
import { fold } from '../findings/fold';
import { withHostedResources } from '../findings/hosted';
import { type Question, type Readiness, readinessOf } from '../findings/readiness/readiness';
import { RULES } from '../findings/rules';
import { unverifiedWaits } from '../findings/rules/evidence/unverified-waits';
import { withVersionJump } from '../findings/rules/release/version-jump';
import { failedCheck, runRule } from '../findings/run-rule';
import { withAlerts } from '../findings/supporting-alerts';
import { withUnreadNodes } from '../findings/unread-nodes';
import type { Translate } from '../shared/translate';
import { type Estimate, estimateOf } from '../update/estimate';
import { type Finish, finishOf } from '../update/finish';
import { lastMoveOf, type Move } from '../update/last-move';
import { hasJustEnded } from '../update/last-update';
import { percentOf } from '../update/progress';
import { isAtRest, type Update, updateOf } from '../update/update';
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
  /** Undefined while an update has work left. */
  finish: Finish | undefined;
  /** The likeliest cause first. */
  findings: Finding[];
  readiness: Readiness | undefined;
}

function findingsOf(context: Context, finish: Finish | undefined): Finding[] {
  const { update, evidence, now, t } = context;
  const underWay = update.stage === 'none' ? [] : fold(RULES.flatMap((rule) => runRule(rule, context)));
  const controlPlane =
    underWay.length > 0 && isAtRest(update) ? finishOf(update, 'control-plane', now) : undefined;
  const found = [
    ...underWay.map((finding) => withLastingIllHealth(finding, controlPlane)),
    ...(finish ? findingsAfterUpdate(finish, hasJustEnded(update, now), context) : []),
    ...evidence.errors.map((error) => failedCheck('evidence', error, t)),
  ];
  const fitted = update.topology === 'hosted' ? found.map(withHostedResources) : found;
  return fitted.map((finding) =>
    withUnreadNodes(withAlerts(withVersionJump(finding, context), context), context),
  );
}

function verdictOf(update: Update, findings: Finding[], isUnread: boolean): Verdict {
  // A fault that is proven stays proven, whatever else cannot be read.
  const [worst] = findings.filter(holdsUp);
  if (worst) return worst.severity === 'danger' ? 'stuck' : 'slow';
  if (isUnread || findings.some(({ inconclusive }) => inconclusive)) return 'unknown';
  if (update.stage === 'none') return 'idle';
  return isAtRest(update) ? 'paused' : 'progressing';
}

export function diagnose(
  snapshot: Snapshot,
  now: number,
  t: Translate,
  { lookAhead = true, ...question }: Question & Pick<Scene, 'lookAhead'> = {},
): Diagnosis {
  const update = updateOf(snapshot);
  const evidence = evidenceOf({ snapshot, update, now, lookAhead }).facts;
  const context: Context = { update, evidence, now, t };
  const sources = sourcesOf(snapshot, update);
  const stateOf = (kind: Kind): string => sources[kind] ?? 'loading';
  const counted = countedKinds(update).map(stateOf);
  const loading =
    [...counted, update.operatorsState].includes('loading') || areConfigsLoading(snapshot, update);
  const hasStatus = (update.version.status?.desired ?? update.release.entry) !== undefined;
  const isUnread =
    loading || !hasStatus || kindsNeededForVerdict(update).some((kind) => stateOf(kind) !== 'ready');

  const finish = loading ? undefined : finishOf(update, 'done', now);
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
      unverifiedWaits(context).some(({ gaps }) => gaps.some(({ state }) => state === 'loading')),
    verdict,
    percent: isCounted ? percentOf(update) : undefined,
    estimate: isCounted && verdict === 'progressing' ? estimateOf(update, now) : undefined,
    // What was not read may have moved since.
    lastMove: isCounted ? lastMoveOf(update, now) : undefined,
    finish,
    findings,
    readiness:
      lookAhead && !loading && hasStatus && isAtRest(update) ? readinessOf(context, question) : undefined,
  };
}
