import type { ShownStep } from '../advice/steps';
import { resourceKey } from '../cluster/resource';
import { compareNames, groupBy } from '../shared/ordering';
import type { Translate } from '../shared/text';
import type { Group, NextUpdateFinding } from './preflight/groups';
import type { NextUpdate } from './preflight/next-update';
import type { ShownFinding } from './shown-finding';

export const symptomsOf = ({ symptoms }: ShownFinding): ShownFinding[] =>
  symptoms.flatMap((symptom) => [symptom, ...symptomsOf(symptom)]);

/** What is left to show of a finding once each part has been shown with its own message and steps. */
export function besideParts({
  parts,
  steps,
  evidence,
}: ShownFinding): Pick<ShownFinding, 'steps' | 'evidence'> {
  const told = parts.flatMap((part) => part.steps);
  return {
    steps: steps.filter(
      (step) => !told.some(({ text, command }) => text === step.text && command === step.command),
    ),
    evidence: parts.length > 0 ? [] : evidence,
  };
}

/** Giving up is an alternative to the fix, and never its last step. */
export const splitSteps = (
  steps: readonly ShownStep[],
): { numbered: ShownStep[]; alternatives: ShownStep[] } => ({
  numbered: steps.filter(({ alternative }) => !alternative),
  alternatives: steps.filter(({ alternative }) => alternative),
});

/** What to send to the team that owns a namespace. The times and the steps of a plan are the cluster admin's. */
export function partOfNamespace(nextUpdate: NextUpdate, namespace: string, t: Translate): NextUpdate {
  const isOwn = (finding: NextUpdateFinding): boolean => finding.namespace === namespace;
  const findings = nextUpdate.findings.filter(isOwn);
  const total = findings.filter(({ group }) => group === 'blocking').length;
  const summary = t('Blockers in namespace {{namespace}}: {{total}}.', { namespace, total });
  const groups = nextUpdate.groups
    .map((group): Group => ({ ...group, findings: group.findings.filter(isOwn), steps: [], isWhole: true }))
    .filter((group) => group.findings.length > 0);
  // Without these, a count of 0 could pass for good news.
  const checks = nextUpdate.checks.filter(({ state }) => state === 'unknown');
  return { ...nextUpdate, summary, findings, groups, checks, durations: [], completionSteps: [] };
}

/** A brief one takes one line. */
export type LaidOutFinding = NextUpdateFinding & { isBrief: boolean };

export interface LaidOutGroup extends Omit<Group, 'findings'> {
  /** Blockers by namespace, the cluster-wide ones first. A part has no title where there is nothing to tell apart. */
  parts: { namespace: string | undefined; title: string | undefined; findings: LaidOutFinding[] }[];
}

const MANY_ALIKE = 10;

/**
 * Where a rule has many findings, the first stands for the rest, which are brief. So are those that only repeat a
 * finding about the last update, in a view that `showsLastUpdate`.
 */
export function layOut(groups: readonly Group[], showsLastUpdate: boolean, t: Translate): LaidOutGroup[] {
  return groups.map(({ findings: all, ...group }) => {
    const namespaceOf = ({ namespace }: NextUpdateFinding): string | undefined =>
      group.id === 'blocking' ? namespace : undefined;
    const sorted = [...all].sort((a, b) => compareNames(namespaceOf(a) ?? '', namespaceOf(b) ?? ''));
    const alike = group.isWhole ? [] : [...groupBy(sorted, ({ rule }) => rule).values()];
    const repeats = new Set(alike.flatMap((same) => (same.length > MANY_ALIKE ? same.slice(1) : [])));
    const byNamespace = groupBy(sorted, namespaceOf);
    const clusterWide = byNamespace.size > 1 ? t('Cluster-wide') : undefined;
    const parts = Array.from(byNamespace, ([namespace, findings]) => ({
      namespace,
      title: namespace ? t('Namespace {{namespace}}', { namespace }) : clusterWide,
      findings: findings.map((finding) => ({
        ...finding,
        isBrief: repeats.has(finding) || (showsLastUpdate && finding.isToldAbove),
      })),
    }));
    return { ...group, parts };
  });
}

/** What holds the update up, or else the gravest warning. */
export function firstProblem({ findings }: { findings: ShownFinding[] }): ShownFinding | undefined {
  const problems = findings.filter(({ severity }) => severity !== 'info');
  return problems.find(({ isAhead }) => !isAhead) ?? problems[0];
}

/** Identifies a finding's cause, whatever its words and however long it has lasted. */
export const causeKey = (finding: ShownFinding | undefined): string =>
  [finding?.rule, ...(finding?.resources.slice(0, 1).map(resourceKey) ?? [])].join();
