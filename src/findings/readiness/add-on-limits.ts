import { conditionIf } from '../../cluster/conditions';
import { resourceOf } from '../../cluster/resource';
import { addOnsBlocking } from '../../evidence/add-ons';
import { sentences } from '../../shared/format';
import { addOnResources, addOnSentence, updateAddOn } from '../advice/add-ons';
import type { Check } from './check';

export const addOnLimits: Check = {
  id: 'next-add-on-incompatible',
  about: "An installed Operator's `olm.maxOpenShiftVersion` is below the target, or is invalid.",
  scope: 'minor',
  label: (t) => t('Installed Operators'),
  gaps: ({ addOns }) => addOns.gaps,
  find({ evidence, minorTarget, t }) {
    const objecting = evidence.upgradeable.operators.filter(
      (operator) =>
        operator.metadata.name === 'operator-lifecycle-manager' &&
        conditionIf(operator, 'Upgradeable', 'False')?.reason === 'IncompatibleOperatorsInstalled',
    );
    return addOnsBlocking(evidence.addOns, minorTarget).map((addOn) => ({
      severity: 'warning',
      acceptAs: addOn.csv.metadata.name,
      title: t('Operator {{name}} blocks an update to {{version}}', {
        name: addOn.csv.metadata.name,
        version: minorTarget,
      }),
      detail: sentences(addOnSentence(addOn, t), t('Patch updates are not affected.')),
      resources: addOnResources(addOn),
      steps: [updateAddOn(addOn, t)],
      affects: objecting.map((operator) => resourceOf('ClusterOperator', operator)),
    }));
  },
};
