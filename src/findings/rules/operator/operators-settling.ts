import { changedAt } from '../../../cluster/conditions';
import { operatorResource } from '../../../cluster/resource';
import { nameList } from '../../../shared/format';
import { earliest } from '../../../shared/time';
import { isMoving } from '../../../update/nodes';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { hasOutlastedUpdate, troubleSeverity } from '../../operator-health';

export const operatorsSettling = defineRule({
  id: 'operators-settling',
  about:
    'Several operators are unhealthy in a way that does not hold the update up, as during every reboot. They are shown as one note.',
  find(context) {
    const { update, now, t } = context;
    const settling = update.operators.filter(
      (status) => status.trouble && troubleSeverity(status, context) === 'info',
    );
    // Once a node is overdue, what operators say of it is no longer passing noise.
    const isNodeOverdue = update.nodes.some(
      (node) =>
        isMoving(node) &&
        !node.config.ready &&
        severityAfter(GRACE.nodeDown, node.config.readyChangedAt, now) !== 'info',
    );
    if (settling.length < 2 || isNodeOverdue || update.stage === 'release') return [];
    const names = settling.map(({ name }) => name);
    const list = nameList(names, t);
    const passing = update.nodes.some(isMoving)
      ? t('That is normal while nodes drain and reboot, and needs no action. They are {{names}}.', {
          names: list,
        })
      : t('That is common for a while, and needs no action yet. They are {{names}}.', { names: list });
    return [
      {
        severity: 'info',
        title: t('{{count}} cluster Operators are not healthy at the moment', {
          count: names.length,
          defaultValue_one: '{{count}} cluster Operator is not healthy at the moment',
        }),
        detail: settling.some((status) => hasOutlastedUpdate(status, context))
          ? t('That has lasted longer than is usual in an update. They are {{names}}.', { names: list })
          : passing,
        since: earliest(settling.map(({ trouble }) => changedAt(trouble))),
        resources: settling.map(operatorResource),
        steps: [],
        affects: settling.map(operatorResource),
      },
    ];
  },
});
