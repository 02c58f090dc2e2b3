import { changedAt, conditionIf, conditionText } from '../../cluster/conditions';
import { failuresIn } from '../../cluster/messages/failing';
import { VERSION_RESOURCE } from '../../cluster/resource';
import { readVersionOperatorLog } from '../advice/version-operator';
import type { Check } from './check';

export const versionFaults: Check = {
  id: 'next-version-failing',
  about: 'ClusterVersion is Invalid, or is Failing for a reason other than an unhealthy operator.',
  scope: 'any',
  label: (t) => t('The current release applies cleanly'),
  gaps: ({ basicGaps }) => basicGaps.version,
  find({ update: { version, operators }, t }) {
    const failing = conditionIf(version, 'Failing', 'True');
    const isShownElsewhere = failuresIn(failing).every(
      (failure) =>
        'operators' in failure &&
        operators.some(({ name, trouble }) => trouble && failure.operators.includes(name)),
    );
    return [conditionIf(version, 'Invalid', 'True'), isShownElsewhere ? undefined : failing]
      .filter((condition) => condition !== undefined)
      .map((condition) => ({
        severity: 'warning',
        title:
          condition === failing
            ? t('The cluster reports that it is failing')
            : t('ClusterVersion is invalid'),
        detail: t('It says: {{words}}', { words: condition.message ?? condition.reason }),
        since: changedAt(condition),
        resources: [VERSION_RESOURCE],
        steps: [readVersionOperatorLog(t)],
        evidence: [conditionText(condition)],
      }));
  },
};
