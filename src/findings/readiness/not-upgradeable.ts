import { openGates } from '../../cluster/admin-acks';
import { changedAt, conditionIf } from '../../cluster/conditions';
import { OPERATORS } from '../../cluster/queries';
import { type Context, type Draft, resourceOf, VERSION_RESOURCE } from '../finding';
import { oc } from '../commands';
import { notUpgradeableSteps, operatorsNotUpgradeable, removeOverrides } from '../upgrade-blockers';
import type { Check } from './check';

const objectingOperators = (context: Context): Draft[] =>
  operatorsNotUpgradeable(context.snapshot).map((operator) => {
    const { t } = context;
    const condition = conditionIf(operator, 'Upgradeable', 'False');
    return {
      severity: 'warning',
      title: t('Operator {{name}} blocks a minor update', { name: operator.metadata.name }),
      detail: [condition?.reason, condition?.message].filter(Boolean).join(': '),
      since: changedAt(condition),
      resources: [resourceOf('ClusterOperator', operator)],
      steps: notUpgradeableSteps(operator, context),
    };
  });

function overrides(context: Context): Draft[] {
  const { update, t } = context;
  const names = (update.version.spec?.overrides ?? [])
    .filter(({ unmanaged }) => unmanaged)
    .map(({ kind, name }) => `${kind}/${name}`);
  if (names.length === 0) return [];
  const detail = t('Unmanaged: {{names}}. Up to 4.21, overrides block patch updates too.', {
    names: names.join(', '),
  });
  return [
    {
      severity: 'warning',
      title: t('Overrides block the next update'),
      detail,
      resources: [VERSION_RESOURCE],
      steps: [removeOverrides(context)],
    },
  ];
}

/** The cluster's own Upgradeable=False, where no operator, gate or override accounts for all of it. */
function otherCause({ update, snapshot, t }: Context, isAccountedFor: boolean): Draft[] {
  const condition = conditionIf(update.version, 'Upgradeable', 'False');
  const isAck =
    condition?.reason === 'AdminAckRequired' || openGates(snapshot, update.release.version).length > 0;
  if (!condition || ((isAccountedFor || isAck) && !condition.message?.includes('resource deletions')))
    return [];
  return [
    {
      severity: 'warning',
      title: t('The cluster is not ready for a minor update'),
      detail: condition.message ?? condition.reason ?? '',
      since: changedAt(condition),
      resources: [VERSION_RESOURCE],
      steps: [
        {
          text: t('Do what the message asks. Patch updates are not blocked by it.'),
          command: oc('adm', 'upgrade'),
        },
      ],
    },
  ];
}

export const notUpgradeable: Check = {
  id: 'next-not-upgradeable',
  about:
    'Each cause of Upgradeable=False other than an acknowledgement: an operator, overrides, or deletions under way.',
  scope: 'minor',
  label: (t) => t('Conditions for a minor update'),
  needs: [OPERATORS],
  find(context) {
    const known = [...objectingOperators(context), ...overrides(context)];
    return [...known, ...otherCause(context, known.length > 0)];
  },
};
