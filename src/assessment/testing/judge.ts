import { expect } from 'vitest';
import { english } from '../../../standalone/english';
import type { Finding } from '../../advice/explain';
import { diagnose } from '../diagnose';
import type { Question } from '../preflight/preflight';
import { NOW } from './objects';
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
  advice: finding.steps.map(({ text }) => text).join('\n'),
  offered: [...new Set(finding.steps.flatMap(({ action, withheld }) => (action && !withheld ? action : [])))],
  withheld: Object.fromEntries(
    finding.steps.flatMap(({ action, withheld }) => (withheld ? [[action, withheld]] : [])),
  ),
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

/** The answer for a cluster at rest, with the outline of its first finding. The reminders are left out. */
export async function preflight(cluster: TestCluster, question: Question = {}) {
  const { state, findings, checks } = diagnose(await cluster.snapshot(), NOW, english, question).preflight!;
  const all = findings
    .filter(
      ({ rule }) => !['next-update-duration', 'next-etcd-backup', 'next-rehearsal-limits'].includes(rule),
    )
    .map(outline);
  const inState = (wanted: string) => checks.filter((check) => check.state === wanted).map(({ id }) => id);
  return {
    state,
    rules: all.map(({ rule }) => rule),
    failed: inState('failed'),
    unchecked: inState('unknown'),
    checks,
    all,
    ...all[0],
  };
}
