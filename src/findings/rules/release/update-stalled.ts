import { conditionOf, conditionText } from '../../../cluster/conditions';
import { operatorResource, VERSION_RESOURCE } from '../../../cluster/resource';
import { lastMoveOf } from '../../../update/last-move';
import { reachedBy } from '../../../update/operator-times';
import { isOutstanding } from '../../../update/operators';
import { readVersionOperatorLog } from '../../advice/version-operator';
import { defineRule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { listOf } from '../../phrases';

export const updateStalled = defineRule({
  id: 'update-stalled',
  about: 'No operator is updating, the update is not done, and nothing has moved for longer than usual.',
  find({ update, now, t }) {
    const { operators } = update;
    if (update.stage !== 'operators' || update.kind === 'install' || operators.length === 0) return [];
    if (operators.some(({ state }) => state === 'updating')) return [];
    const next = operators.find((status) => status.state === 'waiting' && isOutstanding(status));
    const since = next ? reachedBy(next, update) : lastMoveOf(update, now)?.at;
    const severity = severityAfter(GRACE.silentOperator, since, now);
    if (severity === 'info') return [];
    const holding = operators.filter(({ state, trouble }) => state === 'updated' && trouble);
    const progressing = conditionOf(update.version, 'Progressing');
    return [
      {
        severity,
        title: t('The update has stopped making progress'),
        detail:
          holding.length > 0
            ? t(
                'A cluster Operator that keeps turning unhealthy blocks every later step. These are the likely cause: {{names}}.',
                {
                  names: listOf(holding, t),
                },
              )
            : t('No cluster Operator is updating, and the cluster has not moved on to the next step.'),
        since,
        resources: [...holding.map(operatorResource), VERSION_RESOURCE],
        steps: [readVersionOperatorLog(t)],
        evidence: [progressing && conditionText(progressing)],
      },
    ];
  },
});
