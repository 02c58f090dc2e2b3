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
  const { rule, severity, title, detail, since, resources, steps, evidence, parts, symptoms } = finding;
  return {
    rule,
    severity,
    title,
    detail,
    since: timeOrNull(since),
    resources: resources.map(({ isListed: _, ...resource }) => resource),
    steps: steps.map(reportedStep),
    evidence,
    symptoms: [...parts, ...symptoms].map(reported),
  };
}

const reportedRecord = (last: UpdateRecord): UpdateReport['lastUpdate'] => ({
  from: last.from ?? null,
  to: last.to,
  startedAt: isoTime(last.startedAt),
  pools: last.timeline.flatMap(({ pool, ...times }) => (pool ? reportedPeriod({ pool, ...times }) : [])),
  pauses: last.pauses.map(reportedPeriod),
  untimed: { operators: last.operators.untimed.length, nodes: last.nodes.untimed.length },
  controlPlaneFinishedAt: isoTime(last.controlPlaneFinishedAt),
  finishedAt: timeOrNull(last.finishedAt),
  image: last.image ?? null,
  acceptedRisks: last.acceptedRisks ?? null,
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
    software: software.map(({ pool, before = null, after = null }) => ({ pool, before, after })),
    maxUnavailable,
  };
}

const reportedPlan = ({ hops, estimate }: NonNullable<NextUpdate['plan']>): ReportedPlan => ({
  hops: hops.map((hop) => ({
    from: hop.from ?? null,
    to: hop.to,
    minutes: estimate ? hop.minutes : null,
    pauseBefore: hop.pauseBefore.map(({ name }) => name),
    resumeAfter: hop.resumeAfter.map(({ name }) => name),
    addOns: hop.addOns,
    steps: hop.steps.map(reportedStep),
  })),
  estimate: estimate ?? null,
});

const reportedNextUpdate = ({
  state,
  target,
  targetImage,
  checks,
  estimate,
  plan,
  window,
}: NextUpdate): UpdateReport['nextUpdate'] => ({
  state,
  target: target ?? null,
  targetImage: targetImage ?? null,
  checks: checks.map((check) => ({
    id: check.id,
    state: check.state,
    label: check.label,
    reason: check.reason ?? null,
    accepted: check.accepted,
    uncheckedId: check.uncheckedId ?? null,
  })),
  estimate: estimate ?? null,
  plan: plan ? reportedPlan(plan) : null,
  window: window ? { minutes: window.minutes, fits: window.fits ?? null } : null,
});

export function toReport(assessment: Assessment, origin?: Origin): UpdateReport {
  const { now, sources, kind, stage, verdict, outcome, estimate, operators, pools, nodes, findings } =
    assessment;
  return {
    formatVersion: 1,
    cluster: { id: assessment.cluster.id ?? null, name: assessment.cluster.name ?? null },
    source: origin?.type ?? null,
    clockWarnings: origin?.clockWarnings ?? [],
    outage: origin?.outage ?? null,
    assessedAt: isoTime(now),
    sources,
    kind,
    stage,
    verdict,
    outcome: outcome ? { ...outcome, reason: outcome.reason ?? null } : null,
    from: assessment.from ?? null,
    to: assessment.to ?? null,
    requested: assessment.requested ?? null,
    waitingOn: assessment.waitingOn,
    startedAt: timeOrNull(assessment.startedAt),
    architecture: kind === 'multi-arch' ? { from: assessment.originArchitecture ?? null, to: 'multi' } : null,
    percent: assessment.percent ?? null,
    estimate: estimate
      ? {
          minMinutes: estimate.minMinutes,
          likelyMinutes: estimate.likelyMinutes,
          maxMinutes: estimate.maxMinutes,
        }
      : null,
    operators: operators.map(({ name, state, health }) => ({ name, state, health })),
    pools: pools.map(({ name, paused, done, total }) => ({ name, paused, done, total })),
    nodes: nodes.map(({ name, pool, phase }) => ({ name, pool: pool ?? null, phase })),
    findings: findings.map(reported),
    lastUpdate: assessment.lastUpdate ? reportedRecord(assessment.lastUpdate) : null,
    leftToUndo: assessment.changeRecord?.leftToUndo?.map(reportedStep) ?? null,
    comparison: assessment.comparison ? reportedComparison(assessment.comparison) : null,
    readiness: (assessment.nextUpdate?.findings ?? []).map((finding) => ({
      ...reported(finding),
      scope: finding.scope,
      id: finding.id,
      accepted: finding.group === 'accepted',
      cannotBeAccepted: finding.cannotBeAccepted,
      blocks: finding.group === 'blocking',
      namespace: finding.namespace ?? null,
      hop: finding.hop ?? null,
    })),
    nextUpdate: assessment.nextUpdate ? reportedNextUpdate(assessment.nextUpdate) : null,
  };
}
