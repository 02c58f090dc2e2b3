import { changedAt, conditionText } from '../../../cluster/conditions';
import { type ErrorFamily, errorIn } from '../../../cluster/messages/errors';
import { operatorResource } from '../../../cluster/resource';
import { sentences } from '../../../shared/format';
import { groupBy } from '../../../shared/ordering';
import { earliest } from '../../../shared/time';
import type { OperatorStatus } from '../../../update/operators';
import { complaintOf } from '../../advice/operators';
import { defineRule, type Draft, gravest } from '../../finding';
import { operatorMessage, troubleSeverity } from '../../operator-health';
import { shortListOf } from '../../phrases';

/** These have one source for the whole cluster. Any other error is shared only if it is about the same thing. */
const CLUSTER_WIDE = new Set<ErrorFamily>(['dns', 'etcd-timeout', 'proxy', 'cloud-credentials']);

function causeOf({ trouble }: OperatorStatus): string | undefined {
  const error = errorIn(trouble?.message);
  if (!error) return undefined;
  return CLUSTER_WIDE.has(error.family) ? error.family : error.subject && `${error.family} ${error.subject}`;
}

export const operatorsShareError = defineRule({
  id: 'operators-share-error',
  about:
    'Several cluster Operators report the same known error, such as failed DNS lookups or the denial of one webhook.',
  find(context) {
    const { update, t } = context;
    return [...groupBy(update.operators, causeOf)].flatMap(([cause, group]): Draft[] => {
      if (!cause || group.length < 2) return [];
      const severity = gravest(group.map((status) => troubleSeverity(status, context)));
      if (severity === 'info') return [];
      const { meaning, resources, steps } = complaintOf(group[0], context);
      return [
        {
          severity,
          title: t('Cluster Operators {{names}} fail with the same error', { names: shortListOf(group, t) }),
          detail: sentences(meaning, operatorMessage(group[0], context)),
          since: earliest(group.map(({ trouble }) => changedAt(trouble))),
          resources: [...group.map(operatorResource), ...resources],
          steps,
          evidence: group.slice(0, 3).map(({ trouble }) => trouble && conditionText(trouble)),
          affects: group.map(operatorResource),
        },
      ];
    });
  },
});
