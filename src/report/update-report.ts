// The published format. Other programs read it: add fields, never rename or remove one.
import type { Assessment, Verdict } from '../assessment/assess';
import type { Resource } from '../cluster/resource';
import type { SourceState } from '../cluster/snapshot';
import { isoTime, type Time } from '../cluster/time';
import type { Finding, Severity, Step } from '../findings/finding';
import type { Scope } from '../findings/readiness/check';
import type { MinuteRange } from '../update/estimate';
import type { NodePhase } from '../update/nodes';
import type { OperatorHealth, OperatorState } from '../update/operators';
import { originArchitecture, type Stage, type UpdateKind } from '../update/update';

export interface ReportedFinding {
  rule: string;
  severity: Severity;
  title: string;
  detail: string;
  since: string | null;
  resources: Resource[];
  steps: Step[];
  evidence: string[];
  symptoms: ReportedFinding[];
}

export interface UpdateReport {
  formatVersion: 1;
  assessedAt: string;
  sources: Record<string, SourceState>;
  kind: UpdateKind;
  stage: Stage;
  verdict: Verdict;
  from: string | null;
  to: string | null;
  requested: string | null;
  startedAt: string | null;
  architecture: { from: string | null; to: 'multi' } | null;
  percent: number | null;
  estimate: MinuteRange | null;
  operators: { name: string; state: OperatorState; health: OperatorHealth }[];
  pools: { name: string; paused: boolean; done: number; total: number }[];
  nodes: { name: string; pool: string | null; phase: NodePhase }[];
  findings: ReportedFinding[];
  readiness: (ReportedFinding & { scope: Scope })[];
}

const timeOrNull = (time: Time): string | null => (time === undefined ? null : isoTime(time));

const reportedStep = ({ text, command, url, disruptive }: Step): Step => ({
  text,
  ...(command && { command }),
  ...(url && { url }),
  ...(disruptive && { disruptive }),
});

function reported({
  rule,
  severity,
  title,
  detail,
  since,
  resources,
  steps,
  evidence,
  parts = [],
  symptoms,
}: Finding): ReportedFinding {
  return {
    rule,
    severity,
    title,
    detail,
    since: timeOrNull(since),
    resources,
    steps: steps.map(reportedStep),
    evidence,
    symptoms: [...parts, ...symptoms].map(reported),
  };
}

export function toReport({
  update,
  now,
  sources,
  verdict,
  percent,
  estimate,
  findings,
  readiness,
}: Assessment): UpdateReport {
  return {
    formatVersion: 1,
    assessedAt: isoTime(now),
    sources,
    kind: update.kind,
    stage: update.stage,
    verdict,
    from: update.from ?? null,
    to: update.to ?? null,
    requested: update.request?.label ?? null,
    startedAt: timeOrNull(update.startedAt),
    architecture:
      update.kind === 'multi-arch' ? { from: originArchitecture(update) ?? null, to: 'multi' } : null,
    percent: percent ?? null,
    estimate: estimate
      ? {
          minMinutes: estimate.minMinutes,
          likelyMinutes: estimate.likelyMinutes,
          maxMinutes: estimate.maxMinutes,
        }
      : null,
    operators: update.operators.map(({ name, state, health }) => ({ name, state, health })),
    pools: update.pools.map(({ name, paused, done, total }) => ({ name, paused, done, total })),
    nodes: update.nodes.map(({ name, pool, phase }) => ({ name, pool: pool ?? null, phase })),
    findings: findings.map(reported),
    readiness: [
      ...(readiness?.findings ?? []).map((finding) => ({ ...reported(finding), scope: finding.scope })),
      ...(readiness?.reminders ?? []).map((finding) => ({ ...reported(finding), scope: 'note' as const })),
    ],
  };
}
