import { changedAt, conditionText } from '../../cluster/conditions';
import { operatorResource } from '../../cluster/resource';
import { complaintOf } from '../advice/operators';
import type { Check } from './check';

export const unhealthyOperators: Check = {
  id: 'next-operator-unhealthy',
  about: 'A cluster Operator is degraded or unavailable. Any update stops when it gets there.',
  scope: 'any',
  label: (t) => t('Cluster Operator health'),
  gaps: ({ basicGaps }) => basicGaps.operators,
  find(context) {
    const { update, t } = context;
    return update.operators
      .filter(({ health }) => health !== 'healthy')
      .map((status) => {
        const { name, health, trouble } = status;
        const otherwise =
          health === 'degraded'
            ? t('Cluster Operator {{name}} is degraded', { name })
            : t('Cluster Operator {{name}} reports an unknown status', { name });
        return {
          severity: 'warning',
          title:
            health === 'unavailable' ? t('Cluster Operator {{name}} is not available', { name }) : otherwise,
          detail: t('An update waits at this Operator until it is healthy.'),
          since: changedAt(trouble),
          resources: [operatorResource(status)],
          affects: [operatorResource(status)],
          acceptAs: name,
          steps: complaintOf(status, context).steps,
          evidence: [trouble && conditionText(trouble)],
        };
      });
  },
};
