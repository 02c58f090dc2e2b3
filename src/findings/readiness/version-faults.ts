import { changedAt, conditionIf, conditionOf, conditionText } from '../../cluster/conditions';
import { failuresIn } from '../../cluster/messages/failing';
import type { Condition } from '../../cluster/objects';
import { VERSION_RESOURCE } from '../../cluster/resource';
import { blamesOnlyOperators } from '../../update/health';
import { readVersionOperatorLog } from '../advice/version-operator';
import type { Context, Draft } from '../finding';
import type { Check } from './check';

const fault = (condition: Condition, title: string, { t }: Context): Draft => ({
  severity: 'warning',
  title,
  detail: condition.message ?? condition.reason ?? '',
  since: changedAt(condition),
  resources: [VERSION_RESOURCE],
  steps: [readVersionOperatorLog(t)],
  evidence: [conditionText(condition)],
});

function failing(context: Context): Draft[] {
  const { update, t } = context;
  const condition = conditionOf(update.version, 'Failing');
  if (!condition || condition.status === 'False') return [];
  if (!blamesOnlyOperators(condition, update))
    return [fault(condition, t('ClusterVersion reports a failure'), context)];
  const blamed = failuresIn(condition).flatMap((failure) =>
    'operators' in failure ? failure.operators : [],
  );
  if (update.operators.some(({ name, health }) => blamed.includes(name) && health !== 'healthy')) return [];
  return [
    {
      ...fault(condition, t('ClusterVersion still reports a failure that has cleared'), context),
      severity: 'info',
      detail: t('Every cluster Operator that it names is healthy now. The condition clears within minutes.'),
      steps: [],
    },
  ];
}

export const versionFaults: Check = {
  id: 'next-version-failing',
  about:
    'ClusterVersion is Invalid, or is Failing for a reason other than a cluster Operator whose health was read.',
  scope: 'any',
  label: (t) => t('ClusterVersion conditions'),
  gaps: ({ basicGaps }) => basicGaps.version,
  find(context) {
    const invalid = conditionIf(context.update.version, 'Invalid', 'True');
    return [
      ...(invalid ? [fault(invalid, context.t('ClusterVersion is invalid'), context)] : []),
      ...failing(context),
    ];
  },
};
