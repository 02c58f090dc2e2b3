import { expect } from 'vitest';
import type { Finding } from '../finding';
import type { TestCluster } from './test-cluster';

const rulesBeneath = ({ symptoms }: Finding): string[] =>
  symptoms.flatMap((symptom) => [symptom.rule, ...rulesBeneath(symptom)]);

/** A finding in the terms that tests assert. */
export const outline = (finding: Finding) => ({
  rule: finding.rule,
  severity: finding.severity,
  title: finding.title,
  detail: finding.detail,
  chain: finding.resources.map(({ kind, name }) => `${kind}/${name}`),
  commands: finding.steps.flatMap(({ command }) => command ?? []),
  disruptive: finding.steps.flatMap(({ command, text, disruptive }) => (disruptive ? (command ?? text) : [])),
  links: finding.steps.flatMap(({ url }) => url ?? []),
  evidence: finding.evidence,
  symptoms: rulesBeneath(finding),
});

/**
 * The verdict, the rules of the top-level problems and notes, and the outline of the first finding.
 * It also checks that the order of the objects changes nothing.
 */
export async function judge(cluster: TestCluster) {
  const { verdict, findings } = await cluster.diagnose();
  const reversed = await cluster.diagnose([...cluster.objects].reverse());
  const all = findings.map(outline);
  expect(reversed.findings.map(outline)).toEqual(all);
  return {
    verdict,
    problems: all.filter(({ severity }) => severity !== 'info').map(({ rule }) => rule),
    notes: all.filter(({ severity }) => severity === 'info').map(({ rule }) => rule),
    all,
    ...all[0],
  };
}

export const CALM = { verdict: 'progressing', problems: [] };

export const containing = (text: string) => expect.stringContaining(text);

/** The readiness of an idle cluster, with the outline of its first finding. */
export async function readiness(cluster: TestCluster) {
  const assessment = await cluster.diagnose();
  expect(assessment.verdict).toBe('idle');
  const { state, findings, checks } = assessment.readiness!;
  const all = findings.map(outline);
  const unchecked = checks.filter(({ result }) => result === 'unchecked').map(({ label }) => label);
  return { state, rules: all.map(({ rule }) => rule), unchecked, all, ...all[0] };
}
