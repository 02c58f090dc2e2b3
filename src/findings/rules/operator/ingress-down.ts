import { changedAt } from '../../../cluster/conditions';
import { operatorResource } from '../../../cluster/resource';
import { nameList, sentences } from '../../../shared/format';
import { MINUTE } from '../../../shared/time';
import type { OperatorStatus } from '../../../update/operators';
import { defineRule, gravest } from '../../finding';
import { operatorMessage, troubleSeverity, unhealthyOperator } from '../../operator-health';

/** These operators probe their own routes, and so fail with the routers. */
const PROBERS = new Set(['authentication', 'console']);
const ABOUT_ROUTES = /RouteHealth|RouteEndpoint|IngressState/;

/** A probe fails at once, while ingress waits some minutes before it says so. */
const LEAD_MINUTES = 15;

function follows({ name, trouble }: OperatorStatus, ingress: OperatorStatus): boolean {
  if (!trouble || !PROBERS.has(name)) return false;
  const lead = (changedAt(ingress.trouble) ?? 0) - (changedAt(trouble) ?? 0);
  return (
    lead <= LEAD_MINUTES * MINUTE && ABOUT_ROUTES.test(`${trouble.reason ?? ''} ${trouble.message ?? ''}`)
  );
}

export const ingressDown = defineRule({
  id: 'ingress-down',
  about: 'The ingress operator is unhealthy, and the operators that probe their own routes fail with it.',
  find(context) {
    const { update, t } = context;
    const ingress = update.operators.find(({ name, trouble }) => name === 'ingress' && trouble);
    if (!ingress) return [];
    const followers = update.operators.filter((status) => follows(status, ingress));
    const severity = gravest([ingress, ...followers].map((status) => troubleSeverity(status, context)));
    if (followers.length === 0 || severity === 'info') return [];
    const names = followers.map(({ name }) => name);
    return [
      {
        ...unhealthyOperator(
          ingress,
          t('Cluster Operator ingress is not healthy, and routes do not answer'),
          context,
        ),
        severity,
        detail: sentences(
          t('These cluster Operators probe routes, and likely fail because of it: {{names}}.', {
            names: nameList(names, t),
          }),
          operatorMessage(ingress, context),
        ),
        affects: [ingress, ...followers].map(operatorResource),
      },
    ];
  },
});
