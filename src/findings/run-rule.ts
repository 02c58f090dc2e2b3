import type { Translate } from '../cluster/translate';
import { type Context, type Finding, findingOf, type Rule } from './finding';
import { withHostedSteps } from './hosted';

export const CHECK_FAILED = {
  id: 'check-failed',
  about:
    'A rule, or the reading of its evidence, failed on what the cluster sent. The other rules still ran.',
};

export const failedCheck = (name: string, error: unknown, t: Translate): Finding =>
  findingOf(CHECK_FAILED.id, {
    severity: 'info',
    inconclusive: true,
    title: t('The check {{name}} failed', { name }),
    detail: t(
      'This is a defect in the plugin, not in the cluster. A fault that this check would find is not shown.',
    ),
    resources: [],
    steps: [{ text: t('Download a snapshot, and report the defect with it.') }],
    evidence: [String(error)],
  });

/** A rule that throws costs its own findings, and says so in their place. */
export function runRule(rule: Rule, context: Context): Finding[] {
  try {
    const found = rule.find(context).map((draft) => findingOf(rule.id, draft));
    return context.update.topology === 'hosted'
      ? found.map((finding) => withHostedSteps(finding, context.t))
      : found;
  } catch (error) {
    return [failedCheck(rule.id, error, context.t)];
  }
}
