import type { Translate } from '../shared/translate';
import { shownSteps } from './advice/shown-steps';
import { type Context, type Draft, type Finding, findingOf, type Rule } from './finding';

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

const withShownSteps = (rule: string, { steps, parts, ...draft }: Draft, context: Context): Finding =>
  findingOf(rule, {
    ...draft,
    steps: shownSteps(steps, context),
    ...(parts && { parts: parts.map((part) => withShownSteps(part.rule, part, context)) }),
  });

/** A rule that throws costs its own findings, and says so in their place. */
export function runRule(rule: Rule, context: Context): Finding[] {
  try {
    return rule.find(context).map((draft) => withShownSteps(rule.id, draft, context));
  } catch (error) {
    return [failedCheck(rule.id, error, context.t)];
  }
}
