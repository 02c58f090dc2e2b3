import type { Kind } from '../cluster/kinds';
import type { Snapshot } from '../cluster/snapshot';
import type { Translate } from '../cluster/translate';
import { isDrainEvidenceWithheld } from '../findings/drain-sources';
import { type Context, type Finding, findingOf, type Rule } from '../findings/finding';
import { fold } from '../findings/fold';
import { type Readiness, readinessOf } from '../findings/readiness/readiness';
import { RULES } from '../findings/rules';
import { nodeInTwoPools } from '../findings/rules/pool/node-in-two-pools';
import { withAlerts } from '../findings/supporting-alerts';
import { type Estimate, estimateOf } from '../update/estimate';
import { lastMoveOf, type Move } from '../update/last-move';
import { isWaitingForResume } from '../update/pools';
import { percentOf } from '../update/progress';
import { type Update, updateOf } from '../update/update';
import { areConfigsLoading, countedKinds, kindsNeededForVerdict, type Sources, sourcesOf } from './sources';

export type Verdict = 'idle' | 'progressing' | 'paused' | 'slow' | 'stuck' | 'unknown';

/** What was read and what it means, before it is put into words for a view. */
export interface Diagnosis extends Context {
  sources: Sources;
  /** The first answers are still arriving, so nothing should be shown as the truth yet. */
  loading: boolean;
  verdict: Verdict;
  percent: number | undefined;
  estimate: Estimate | undefined;
  lastMove: Move | undefined;
  /** The likeliest cause first. */
  findings: Finding[];
  readiness: Readiness | undefined;
}

export const holdsUp = ({ severity, advisory }: Finding): boolean => severity !== 'info' && !advisory;

/** Once an update has ended, all that can still be wrong with it is a node that no pool took along. */
function rulesFor({ stage, nodes, release }: Update): readonly Rule[] {
  if (stage !== 'none') return RULES;
  const isLeftBehind = nodes.some(
    ({ phase, version }) => phase === 'unmanaged' && version && version !== release.version,
  );
  return isLeftBehind ? [nodeInTwoPools] : [];
}

function findingsOf(context: Context): Finding[] {
  const found = rulesFor(context.update).flatMap((rule) =>
    rule.find(context).map((draft) => findingOf(rule.id, draft)),
  );
  return fold(found).map((finding) => withAlerts(finding, context));
}

function verdictOf(update: Update, findings: Finding[], isBlind: boolean): Verdict {
  // A fault that is proven stays proven, whatever else cannot be read.
  const [worst] = findings.filter(holdsUp);
  if (worst) return worst.severity === 'danger' ? 'stuck' : 'slow';
  if (isBlind) return 'unknown';
  if (update.stage === 'none') return 'idle';
  const onlyPausedLeft =
    update.stage === 'worker-nodes' &&
    update.pools.every((pool) => !pool.unfinished || isWaitingForResume(pool));
  return onlyPausedLeft && !update.release.applying ? 'paused' : 'progressing';
}

export function diagnose(snapshot: Snapshot, now: number, t: Translate): Diagnosis {
  const update = updateOf(snapshot);
  const context: Context = { snapshot, update, now, t };
  const sources = sourcesOf(snapshot, update);
  const stateOf = (kind: Kind): string => sources[kind] ?? 'loading';
  const counted = countedKinds(update).map(stateOf);
  const loading = counted.includes('loading') || areConfigsLoading(snapshot, update);
  const hasStatus = (update.version.status?.desired ?? update.release.entry) !== undefined;
  const isBlind =
    loading ||
    !hasStatus ||
    kindsNeededForVerdict(update).some((kind) => stateOf(kind) !== 'ready') ||
    isDrainEvidenceWithheld(context);

  const findings = loading ? [] : findingsOf(context);
  const verdict = verdictOf(update, findings, isBlind);
  const isCounted =
    !loading && hasStatus && (verdict === 'idle' || counted.every((state) => state === 'ready'));
  return {
    ...context,
    sources,
    loading,
    verdict,
    percent: isCounted ? percentOf(update) : undefined,
    estimate: isCounted && verdict === 'progressing' ? estimateOf(update, now) : undefined,
    lastMove: lastMoveOf(update, now),
    findings,
    readiness: verdict === 'idle' ? readinessOf(context) : undefined,
  };
}
