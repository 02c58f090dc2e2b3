import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { changeRequest, WITHDRAW_REQUEST } from '../../advice/upgradeable';
import { defineRule } from '../../finding';
import { jumpSentence } from './version-jump';

export const requestInvalid = defineRule({
  id: 'request-invalid',
  about: 'ClusterVersion is Invalid, so the cluster ignores the request.',
  find(context) {
    const { update, t } = context;
    const invalid = conditionIf(update.version, 'Invalid', 'True');
    if (!invalid) return [];
    const holds = update.stage === 'release';
    return [
      {
        severity: holds ? 'danger' : 'warning',
        advisory: !holds,
        title: update.request
          ? t('The request for {{version}} is invalid', { version: update.request.label })
          : t('ClusterVersion is invalid'),
        detail: sentences(
          jumpSentence(update.request?.jump, update.request?.label, t),
          t('The cluster ignores it until it is corrected, and then starts by itself.'),
          t('The message is: {{words}}', { words: invalid.message ?? '' }),
        ),
        since: changedAt(invalid),
        resources: [VERSION_RESOURCE],
        steps: [changeRequest(t('List the available updates, and request one of them')), WITHDRAW_REQUEST],
        evidence: [conditionText(invalid)],
      },
    ];
  },
});
