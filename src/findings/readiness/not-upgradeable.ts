import { changedAt, conditionIf } from '../../cluster/conditions';
import { resourceOf, VERSION_RESOURCE } from '../../cluster/resource';
import { oc } from '../advice/commands';
import { notUpgradeableSteps, unmanagedOverrides } from '../advice/upgradeable';
import type { Context, Draft } from '../finding';
import type { Check } from './check';

const objectingOperators = (context: Context): Draft[] =>
  context.evidence.upgradeable.operators.map((operator) => {
    const { t } = context;
    const condition = conditionIf(operator, 'Upgradeable', 'False');
    return {
      severity: 'warning',
      cannotBeAccepted: true,
      title: t('Cluster Operator {{name}} blocks a minor update', { name: operator.metadata.name }),
      detail: [condition?.reason, condition?.message].filter(Boolean).join(': '),
      since: changedAt(condition),
      resources: [resourceOf('ClusterOperator', operator)],
      steps: notUpgradeableSteps(operator, context),
    };
  });

/** The cluster's own Upgradeable=False, where no operator, gate or override accounts for all of it. */
function otherCause({ update, evidence, t }: Context, isAccountedFor: boolean): Draft[] {
  const condition = conditionIf(update.version, 'Upgradeable', 'False');
  const isAck =
    condition?.reason === 'AdminAckRequired' ||
    (evidence.upgradeable.areAcksRead && evidence.upgradeable.openGates.length > 0);
  if (!condition || ((isAccountedFor || isAck) && !condition.message?.includes('resource deletions')))
    return [];
  return [
    {
      severity: 'warning',
      cannotBeAccepted: true,
      title: t('The cluster is not ready for a minor update'),
      detail: condition.message ?? condition.reason ?? '',
      since: changedAt(condition),
      resources: [VERSION_RESOURCE],
      steps: [
        {
          text: t('Do what the message asks. It does not block patch updates.'),
          command: oc('adm', 'upgrade'),
        },
      ],
    },
  ];
}

export const notUpgradeable: Check = {
  id: 'next-not-upgradeable',
  about:
    'Each cause of Upgradeable=False other than an acknowledgement or overrides, such as a cluster Operator or deletions under way.',
  scope: 'minor',
  label: (t) => t('Upgradeable conditions'),
  gaps: ({ basicGaps }) => basicGaps.operators,
  find(context) {
    const operators = objectingOperators(context);
    const isAccountedFor = operators.length > 0 || unmanagedOverrides(context.update).length > 0;
    return [...operators, ...otherCause(context, isAccountedFor)];
  },
};
