import { changedAt, conditionOf } from '../../../cluster/conditions';
import { errorIn } from '../../../cluster/messages/errors';
import { failuresIn } from '../../../cluster/messages/failing';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import { isApplying } from '../../../update/update';
import { oc } from '../../advice/commands';
import { errorAdvice } from '../../advice/errors';
import { findWebhook } from '../../advice/errors/admission';
import { readVersionOperatorLog } from '../../advice/version-operator';
import { defineRule, type Draft, type Severity, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

function leadOf(passing: boolean, severity: Severity, t: Translate): string {
  if (!passing) return t('The API server rejects it.');
  return severity === 'info'
    ? t('Errors of this kind usually pass on the next try.')
    : t('Errors of this kind usually pass on the next try, but this one has not.');
}

/** The version operator keeps the API server's own error to its log, and reports only its kind. */
function nextLook(text: string, t: Translate): Step {
  if (/does not recognize this resource|down or not responding/.test(text))
    return { text: t('Look for an aggregated API that is not available'), command: oc('get', 'apiservices') };
  if (text.includes('object is invalid'))
    return {
      action: 'change-object',
      text: t(
        'Correct the field that the log names. If it names a ValidatingAdmissionPolicy, exempt the platform in its binding',
      ),
      command: oc('get', 'validatingadmissionpolicybindings'),
    };
  return {
    action: 'change-object',
    ...findWebhook(
      t(
        'If the log names an admission webhook, find its configuration. Repair the webhook, or exempt the platform from it',
      ),
    ),
  };
}

export const manifestRejected = defineRule({
  id: 'manifest-rejected',
  about: 'The API server does not take one of the manifests of the release.',
  find(context) {
    const { update, now, t } = context;
    const failing = conditionOf(update.version, 'Failing');
    const since = changedAt(failing);
    return failuresIn(failing).flatMap((failure): Draft[] => {
      if (failure.type !== 'manifest') return [];
      const { object, passing, text } = failure;
      const grace =
        update.kind === 'install' ? GRACE.install : GRACE[passing ? 'failing' : 'rejectedManifest'];
      const severity = isApplying(update)
        ? severityAfter(grace, since, now, passing ? 'info' : 'warning')
        : 'info';
      const advice = errorAdvice(errorIn(text), { object, namespace: object?.namespace }, t);
      return [
        {
          severity,
          title: object
            ? t('The release cannot apply {{kind}} {{name}}', { kind: object.kind, name: object.name })
            : t('The release cannot apply a manifest'),
          detail: sentences(
            advice?.meaning ?? leadOf(passing, severity, t),
            t('The message is: {{words}}', { words: text }),
          ),
          since,
          resources: [...(object ? [object] : []), VERSION_RESOURCE],
          steps: [readVersionOperatorLog(t), ...(advice?.steps ?? [nextLook(text, t)])],
          evidence: [text],
        },
      ];
    });
  },
});
