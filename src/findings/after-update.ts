// The findings about an update that has ended. Nothing is left for them to hold up.
import { resourceKey } from '../cluster/resource';
import type { Finish } from '../update/finish';
import { NODE_FAILED } from './causes';
import type { Context, Finding, Severity } from './finding';
import { fold } from './fold';
import { RULES, type RuleId } from './rules';
import { runRule } from './run-rule';

const ILL_HEALTH: readonly RuleId[] = [
  'hosted-without-nodes',
  'node-not-ready',
  'node-left-cordoned',
  ...NODE_FAILED,
  'pool-render-failed',
  'pool-degraded',
  'operator-unavailable',
  'operator-degraded',
  'cluster-failing',
];

const graded = (finding: Finding, severity: Severity): Finding => ({
  ...finding,
  severity,
  advisory: true,
  symptoms: finding.symptoms.map((symptom) => graded(symptom, severity)),
});

const found = (ids: readonly RuleId[], context: Context): Finding[] =>
  RULES.filter(({ id }) => ids.includes(id)).flatMap((rule) => runRule(rule, context));

/** Long after an update, ill health is a matter for the pre-flight check alone. */
export function findingsAfterUpdate(finish: Finish, isRecent: boolean, context: Context): Finding[] {
  const isUnwell = isRecent && (finish.unwell.length > 0 || finish.hasNoNodes);
  const severity = finish.state === 'unwell' ? 'warning' : 'info';
  return [
    ...fold(found(isUnwell ? ILL_HEALTH : [], context)).map((finding) => graded(finding, severity)),
    ...found(finish.behind.length > 0 ? ['node-in-two-pools'] : [], context),
  ];
}

/** With only paused pools left no reboot explains it, so what keeps the control plane unwell is more than a note. */
export function withLastingIllHealth(finding: Finding, controlPlane: Finish | undefined): Finding {
  const unwell = new Set(controlPlane?.state === 'unwell' ? controlPlane.unwell.map(resourceKey) : []);
  const isAboutIt =
    ILL_HEALTH.some((id) => id === finding.rule) &&
    finding.resources.some((one) => unwell.has(resourceKey(one)));
  return isAboutIt && finding.severity === 'info' ? graded(finding, 'warning') : finding;
}
