import { VERSION_RESOURCE } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { wasForced } from '../../../update/history';
import { defineRule } from '../../finding';

export const checksWaived = defineRule({
  id: 'checks-waived',
  about: 'A fact about this update: it was forced, its release is unverified, or risks were accepted.',
  find({ update, t }) {
    const { entry } = update.release;
    if (!entry || update.stage === 'release' || (update.kind !== 'update' && update.kind !== 'multi-arch'))
      return [];
    const forced =
      wasForced(entry) || (update.version.spec?.desiredUpdate?.force === true && !update.request);
    const unverified = entry.verified === false;
    if (!forced && !unverified && !entry.acceptedRisks) return [];
    const otherwise = unverified
      ? t('The signature of this release was not verified')
      : t('This update was accepted with known risks');
    return [
      {
        severity: 'info',
        title: forced ? t('This update was forced') : otherwise,
        detail: sentences(
          forced &&
            t(
              'The force option skips the signature check and the preconditions. It does nothing for an update that is already running.',
            ),
          unverified && t('The release is unverified.'),
          entry.acceptedRisks && t('The cluster recorded the risks that were accepted.'),
        ),
        resources: [VERSION_RESOURCE],
        steps: [],
        evidence: [entry.acceptedRisks],
      },
    ];
  },
});
