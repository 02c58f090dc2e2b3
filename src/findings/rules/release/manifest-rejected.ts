import { changedAt, conditionOf } from '../../../cluster/conditions';
import { sentences } from '../../../cluster/format';
import { failuresIn } from '../../../cluster/messages/failing';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import type { Translate } from '../../../cluster/translate';
import { isApplying } from '../../../update/update';
import { oc } from '../../advice/commands';
import { readVersionOperatorLog } from '../../advice/version-operator';
import { defineRule, type Draft, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

function leadOf(passing: boolean, severity: Severity, t: Translate): string {
  if (!passing)
    return t(
      'The API server rejects it. The usual causes are an admission webhook, a quota, or an aggregated API that is down.',
    );
  return severity === 'info'
    ? t('Errors of this kind usually pass on the next try.')
    : t('Errors of this kind usually pass on the next try, but this one has not.');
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
      return [
        {
          severity,
          title: object
            ? t('The release cannot apply {{kind}} {{name}}', { kind: object.kind, name: object.name })
            : t('The release cannot apply a manifest'),
          detail: sentences(leadOf(passing, severity, t), t('It says: {{words}}', { words: text })),
          since,
          resources: [...(object ? [object] : []), VERSION_RESOURCE],
          steps: [
            readVersionOperatorLog(t),
            {
              text: t('List the webhooks that may reject it'),
              command: oc('get', 'validatingwebhookconfigurations,mutatingwebhookconfigurations'),
            },
            {
              text: t('Look for an aggregated API that is not available'),
              command: oc('get', 'apiservices'),
            },
          ],
          evidence: [text],
        },
      ];
    });
  },
});
