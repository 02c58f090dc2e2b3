import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { VERSION_RESOURCE } from '../../../cluster/resource';
import { WITHDRAW_REQUEST } from '../../advice/upgradeable';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';

export const releasePending = defineRule({
  id: 'release-pending',
  about: 'A release was requested, and the cluster has neither accepted nor refused it yet.',
  find(context) {
    const { update, now, t } = context;
    if (!update.request || update.request.refusal) return [];
    const retrieving = conditionIf(update.version, 'ReleaseAccepted', 'Unknown');
    const since = changedAt(retrieving);
    return [
      {
        severity: severityAfter(GRACE.selfClearing, since, now),
        advisory: update.stage !== 'release',
        title: t('Release {{version}} is requested and not yet accepted', { version: update.request.label }),
        detail:
          update.kind === 'install'
            ? t('The cluster takes no new target until its installation ends.')
            : t(
                'The cluster downloads it, verifies it and checks its preconditions. That usually takes a minute or two.',
              ),
        since,
        resources: [VERSION_RESOURCE],
        steps: [WITHDRAW_REQUEST],
        evidence: [retrieving && conditionText(retrieving)],
      },
    ];
  },
});
