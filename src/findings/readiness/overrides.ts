import { VERSION_RESOURCE } from '../../cluster/resource';
import { minorsBetween } from '../../cluster/versions';
import { nameList } from '../../shared/format';
import { REMOVE_OVERRIDES, unmanagedOverrides } from '../advice/upgradeable';
import type { Check } from './check';

export const overrides: Check = {
  id: 'next-overrides-set',
  about: 'ClusterVersion leaves objects unmanaged, which blocks or stalls patch updates too.',
  scope: 'any',
  label: (t) => t('ClusterVersion overrides'),
  gaps: ({ basicGaps }) => basicGaps.version,
  find(context) {
    const { update, target, t } = context;
    const unmanaged = unmanagedOverrides(update);
    if (unmanaged.length === 0) return [];
    const { version } = update.release;
    const isRefused = (minorsBetween(version, target) ?? 0) > 0 || (minorsBetween('4.21', version) ?? 0) <= 0;
    const names = nameList(
      unmanaged.map(({ kind, name }) => `${kind}/${name}`),
      t,
    );
    return [
      {
        severity: 'warning',
        cannotBeAccepted: isRefused,
        title: t('ClusterVersion overrides block the next update'),
        detail: t('Unmanaged: {{names}}. Overrides block minor updates, and up to 4.21 patch updates too.', {
          names,
        }),
        resources: [VERSION_RESOURCE, ...unmanaged],
        steps: [REMOVE_OVERRIDES],
      },
    ];
  },
};
