// The published format. Other programs read it: add fields, never rename or remove one.
import type { Assessment, MinuteRange, NodePhase, Step } from '../assessment/assess';
import type { Illness } from '../assessment/baseline';
import type { Comparison } from '../assessment/comparison';
import type { UpdateRecord } from '../assessment/history';
import type { CheckState, NextUpdate, Scope } from '../assessment/preflight/next-update';
import type { OperatorRow } from '../assessment/rows';
import type { ShownFinding } from '../assessment/shown-finding';
import type { Outcome } from '../assessment/summary';
import type { NodeInfo } from '../cluster/kinds/core';
import type { Resource } from '../cluster/resource';
import type { Origin, SourceState } from '../cluster/snapshot';
import { isoTime, type Time } from '../shared/time';

export interface ReportedFinding extends Pick<ShownFinding, 'rule' | 'severity' | 'title' | 'detail'> {
  since: string | null;
  resources: Resource[];
  steps: Step[];
  evidence: string[];
  symptoms: ReportedFinding[];
}

type ReportedIllness = Resource & { state: string | null };

export interface ReportedComparison extends Pick<Comparison, 'notCompared' | 'maxUnavailable'> {
  baseline: { savedAt: string; version: string | null };
  newlyUnwell: ReportedIllness[];
  fixed: ReportedIllness[];
  unwellBefore: ReportedIllness[];
  unknownBefore: ReportedIllness[];
  software: { pool: string; before: NodeInfo | null; after: NodeInfo | null }[];
}

interface ReportedPlan {
  hops: {
    from: string | null;
    to: string;
    minutes: number | null;
    pauseBefore: string[];
    resumeAfter: string[];
    addOns: string[];
    steps: Step[];
  }[];
  estimate: MinuteRange | null;
}

interface ReportedPeriod {
  pool: string;
  startedAt: string | null;
  endedAt: string | null;
}

export interface UpdateReport extends Pick<Assessment, 'kind' | 'stage' | 'verdict' | 'waitingOn'> {
  formatVersion: 1;
  cluster: { id: string | null; name: string | null };
  source: Origin['type'] | null;
  clockWarnings: string[];
  outage: NonNullable<Origin['outage']> | null;
  assessedAt: string;
  sources: Record<string, SourceState>;
  outcome: { state: Outcome['state']; reason: string | null; resources: Resource[] } | null;
  from: string | null;
  to: string | null;
  requested: string | null;
  startedAt: string | null;
  architecture: { from: string | null; to: 'multi' } | null;
  percent: number | null;
  estimate: MinuteRange | null;
  operators: Pick<OperatorRow, 'name' | 'state' | 'health'>[];
  pools: { name: string; paused: boolean; done: number; total: number }[];
  nodes: { name: string; pool: string | null; phase: NodePhase }[];
  findings: ReportedFinding[];
  lastUpdate: {
    from: string | null;
    to: string;
    startedAt: string;
    pools: ReportedPeriod[];
    pauses: ReportedPeriod[];
    untimed: { operators: number; nodes: number };
    controlPlaneFinishedAt: string;
    finishedAt: string | null;
    image: string | null;
    acceptedRisks: string | null;
  } | null;
  leftToUndo: Step[] | null;
  comparison: ReportedComparison | null;
  readiness: (ReportedFinding & {
    scope: Scope;
    id: string;
    accepted: boolean;
    cannotBeAccepted: boolean;
    blocks: boolean;
    namespace: string | null;
    hop: string | null;
  })[];
  nextUpdate: {
    state: NextUpdate['state'];
    target: string | null;
    targetImage: string | null;
    checks: {
      id: string;
      state: CheckState;
      label: string;
      reason: string | null;
      accepted: boolean;
      uncheckedId: string | null;
    }[];
    estimate: NonNullable<NextUpdate['estimate']> | null;
    plan: ReportedPlan | null;
    window: { minutes: number; fits: boolean | null } | null;
  } | null;
}

type OrNull<T> = { [Key in keyof T]-?: undefined extends T[Key] ? NonNullable<T[Key]> | null : T[Key] };

/** Only the named fields, with null for one that is not known, since JSON would leave it out. */
const fieldsOf = <T, Key extends keyof T>(source: T, ...keys: Key[]): OrNull<Pick<T, Key>> =>
  Object.fromEntries(keys.map((key) => [key, source[key] ?? null])) as OrNull<Pick<T, Key>>;

const timeOrNull = (time: Time): string | null => (time === undefined ? null : isoTime(time));

const reportedPeriod = ({ pool, startedAt, endedAt }: UpdateRecord['pauses'][number]): ReportedPeriod => ({
  pool,
  startedAt: timeOrNull(startedAt),
  endedAt: timeOrNull(endedAt),
});

const reportedStep = ({ text, command, url, disruptive, alternative }: Step): Step => ({
  text,
  ...(command && { command }),
  ...(url && { url }),
  ...(disruptive && { disruptive }),
  ...(alternative && { alternative }),
});

export function reported(finding: ShownFinding): ReportedFinding {
  const { since, resources, steps, evidence, parts, symptoms } = finding;
  return {
    ...fieldsOf(finding, 'rule', 'severity', 'title', 'detail'),
    since: timeOrNull(since),
    resources: resources.map(({ isListed: _, ...resource }) => resource),
    steps: steps.map(reportedStep),
    evidence,
    symptoms: [...parts, ...symptoms].map(reported),
  };
}

const reportedRecord = (last: UpdateRecord): UpdateReport['lastUpdate'] => ({
  ...fieldsOf(last, 'from', 'to'),
  startedAt: isoTime(last.startedAt),
  pools: last.timeline.flatMap(({ pool, ...times }) => (pool ? reportedPeriod({ pool, ...times }) : [])),
  pauses: last.pauses.map(reportedPeriod),
  untimed: { operators: last.operators.untimed.length, nodes: last.nodes.untimed.length },
  controlPlaneFinishedAt: isoTime(last.controlPlaneFinishedAt),
  finishedAt: timeOrNull(last.finishedAt),
  ...fieldsOf(last, 'image', 'acceptedRisks'),
});

export function reportedComparison(comparison: Comparison): ReportedComparison {
  const { savedAt, version = null, notCompared, software, maxUnavailable } = comparison;
  const listed = (all: Illness[]): ReportedIllness[] =>
    all.map(({ resource, state = null }) => ({ ...resource, state }));
  return {
    baseline: { savedAt: isoTime(savedAt), version },
    newlyUnwell: listed(comparison.newlyUnwell),
    fixed: listed(comparison.fixed),
    unwellBefore: listed(comparison.unwellBefore),
    unknownBefore: listed(comparison.unknownBefore),
    notCompared,
    software: software.map((change) => fieldsOf(change, 'pool', 'before', 'after')),
    maxUnavailable,
  };
}

const reportedPlan = ({ hops, estimate }: NonNullable<NextUpdate['plan']>): ReportedPlan => ({
  hops: hops.map((hop) => ({
    ...fieldsOf(hop, 'from', 'to'),
    minutes: estimate ? hop.minutes : null,
    pauseBefore: hop.pauseBefore.map(({ name }) => name),
    resumeAfter: hop.resumeAfter.map(({ name }) => name),
    addOns: hop.addOns,
    steps: hop.steps.map(reportedStep),
  })),
  estimate: estimate ?? null,
});

const reportedNextUpdate = (next: NextUpdate): UpdateReport['nextUpdate'] => ({
  ...fieldsOf(next, 'state', 'target', 'targetImage'),
  checks: next.checks.map((one) =>
    fieldsOf(one, 'id', 'state', 'label', 'reason', 'accepted', 'uncheckedId'),
  ),
  estimate: next.estimate ?? null,
  plan: next.plan ? reportedPlan(next.plan) : null,
  window: next.window ? fieldsOf(next.window, 'minutes', 'fits') : null,
});

export function toReport(assessment: Assessment, origin?: Origin): UpdateReport {
  const { now, kind, outcome, estimate, operators, pools, nodes, findings } = assessment;
  return {
    formatVersion: 1,
    cluster: fieldsOf(assessment.cluster, 'id', 'name'),
    source: origin?.type ?? null,
    clockWarnings: origin?.clockWarnings ?? [],
    outage: origin?.outage ?? null,
    assessedAt: isoTime(now),
    ...fieldsOf(assessment, 'sources', 'kind', 'stage', 'verdict'),
    outcome: outcome ? { ...outcome, reason: outcome.reason ?? null } : null,
    ...fieldsOf(assessment, 'from', 'to', 'requested', 'waitingOn'),
    startedAt: timeOrNull(assessment.startedAt),
    architecture: kind === 'multi-arch' ? { from: assessment.originArchitecture ?? null, to: 'multi' } : null,
    percent: assessment.percent ?? null,
    estimate: estimate ? fieldsOf(estimate, 'minMinutes', 'likelyMinutes', 'maxMinutes') : null,
    operators: operators.map((operator) => fieldsOf(operator, 'name', 'state', 'health')),
    pools: pools.map((pool) => fieldsOf(pool, 'name', 'paused', 'done', 'total')),
    nodes: nodes.map((node) => fieldsOf(node, 'name', 'pool', 'phase')),
    findings: findings.map(reported),
    lastUpdate: assessment.lastUpdate ? reportedRecord(assessment.lastUpdate) : null,
    leftToUndo: assessment.changeRecord?.leftToUndo?.map(reportedStep) ?? null,
    comparison: assessment.comparison ? reportedComparison(assessment.comparison) : null,
    readiness: (assessment.nextUpdate?.findings ?? []).map((finding) => ({
      ...reported(finding),
      ...fieldsOf(finding, 'scope', 'id'),
      accepted: finding.group === 'accepted',
      cannotBeAccepted: finding.cannotBeAccepted,
      blocks: finding.group === 'blocking',
      ...fieldsOf(finding, 'namespace', 'hop'),
    })),
    nextUpdate: assessment.nextUpdate ? reportedNextUpdate(assessment.nextUpdate) : null,
  };
}
