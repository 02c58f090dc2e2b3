import { conditionsOf } from '../../cluster/conditions';
import { acknowledge, acknowledgementSteps, ACKS_RESOURCE } from '../advice/upgradeable';
import type { Draft } from '../finding';
import type { Check } from './check';

export const openAcknowledgements: Check = {
  id: 'next-acknowledgement-needed',
  about: 'An admin must acknowledge a gate before the next minor update.',
  scope: 'minor',
  label: (t) => t('Administrator acknowledgments'),
  gaps: ({ upgradeable }) => upgradeable.gateGaps,
  find(context): Draft[] {
    const { update, evidence, t } = context;
    const common = {
      severity: 'warning',
      cannotBeAccepted: true,
      resources: [ACKS_RESOURCE],
    } satisfies Partial<Draft>;
    const asked = conditionsOf(update.version).find(
      ({ type, status, reason }) =>
        type.startsWith('Upgradeable') && status === 'False' && reason === 'AdminAckRequired',
    );
    // Without the acknowledgements every gate looks open, so then only the cluster's word counts.
    const gates = (asked ?? evidence.upgradeable.areAcksRead) ? evidence.upgradeable.openGates : [];
    if (gates.length === 0 && asked) {
      const detail = asked.message ?? '';
      return [
        {
          ...common,
          title: t('An administrator acknowledgment is needed'),
          detail,
          steps: acknowledgementSteps(detail, context),
        },
      ];
    }
    return gates.map(({ key, text }) => ({
      ...common,
      title: t('Gate {{gate}} needs an administrator acknowledgment', { gate: key }),
      detail: text,
      steps: [acknowledge(key)],
    }));
  },
};
