import { VERSION_RESOURCE } from '../../../cluster/resource';
import type { VersionJump } from '../../../cluster/versions';
import { sentences } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import { isApplying } from '../../../update/update';
import { shownSteps } from '../../advice/shown-steps';
import { openSupportCase } from '../../advice/support';
import { type Context, defineRule, type Finding, holdsUp, namesOf, type Step } from '../../finding';

export function jumpSentence(
  jump: VersionJump | undefined,
  version: string | undefined,
  t: Translate,
): string | undefined {
  if (!jump) return undefined;
  return jump === 'older'
    ? t('{{version}} is older than the version before it, and OpenShift does not support rolling back.', {
        version,
      })
    : t('{{version}} skips a minor version, and OpenShift supports only one minor version at a time.', {
        version,
      });
}

export const versionJump = defineRule({
  id: 'version-jump',
  about: 'A fact about this update: it goes to an older version, or skips a minor version.',
  find({ update, t }) {
    const { jump, version } = update.release;
    if (!jump || !isApplying(update)) return [];
    return [
      {
        severity: 'info',
        title:
          jump === 'older'
            ? t('This update goes back to an older version')
            : t('This update skips a minor version'),
        detail: sentences(jumpSentence(jump, version, t)),
        resources: [VERSION_RESOURCE],
        steps: [],
      },
    ];
  },
});

const withoutChanges = (finding: Finding): Finding => ({
  ...finding,
  steps: finding.steps.filter(({ action }) => !action),
  symptoms: finding.symptoms.map(withoutChanges),
});

/** After such a jump, a release or an operator that fails may have met objects that it was not made for, so no usual remedy is safe. */
export function withVersionJump(finding: Finding, context: Context): Finding {
  const { update, t } = context;
  const { jump, version } = update.release;
  const isOfRelease = ['ClusterVersion', 'ClusterOperator', 'Deployment'].some(
    (kind) => namesOf(finding, kind).length > 0,
  );
  if (
    !jump ||
    !isApplying(update) ||
    !holdsUp(finding) ||
    !isOfRelease ||
    namesOf(finding, 'Node').length > 0
  )
    return finding;
  const text =
    jump === 'older'
      ? t('Open a support case before you change or delete anything.')
      : t(
          'Open a support case before you change or delete anything. The migrations of the skipped version have not run.',
        );
  const { steps, symptoms } = withoutChanges(finding);
  const instead: Step[] = [openSupportCase(text), { action: 'restore-etcd' }];
  return {
    ...finding,
    detail: sentences(jumpSentence(jump, version, t), t('That may be the cause.'), finding.detail),
    steps: [...steps, ...shownSteps(instead, context)],
    symptoms,
  };
}
