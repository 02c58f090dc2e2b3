import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { operatorResource, resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import { MACHINE_CONFIG } from '../../../cluster/run-levels';
import type { OperatorEvidence } from '../../../evidence/operators';
import { nameList, sentences } from '../../../shared/format';
import { earliest, MINUTE } from '../../../shared/time';
import { operatorsReportedSlow } from '../../../update/awaited-operators';
import { complaintOf } from '../../advice/operators';
import { readVersionOperatorLog } from '../../advice/version-operator';
import { type Context, defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { operatorGapSentence } from '../../operator-health';
import { laggingSentence, progressOf, reportsOwnRollout, updatingOperators } from '../../operator-progress';

function slowOperator(seen: OperatorEvidence, isReported: boolean, context: Context): Draft[] {
  const { update, now, t } = context;
  const { status } = seen;
  const { name } = status;
  const grace = name === MACHINE_CONFIG ? GRACE.silentMachineConfig : GRACE.silentOperator;
  const failing = isReported ? conditionIf(update.version, 'Failing', 'Unknown') : undefined;
  const calledAt = changedAt(failing);
  const since = earliest([seen.reachedAt, calledAt && calledAt - grace.warn * MINUTE]);
  // Its pod dates it best, so our own judgement waits for that answer.
  const isDated = seen.podReadings[0]?.state !== 'loading';
  const isOverdue = isDated && severityAfter(grace, since, now) !== 'info' && !reportsOwnRollout(seen);
  if (!isReported && !isOverdue) return [];

  const common = {
    since,
    resources: [
      operatorResource(status),
      ...seen.rollingDaemonSets.map((daemonSet) => resourceOf('DaemonSet', daemonSet)),
    ],
    evidence: [failing && conditionText(failing)],
  };
  const advance = progressOf(seen, context);
  if (advance) {
    const detail = sentences(
      t('The cluster has waited longer than it expects, which is usual on large clusters.'),
      advance,
    );
    return isReported
      ? [
          {
            ...common,
            severity: 'info',
            title: t('Cluster Operator {{name}} is slow, but advancing', { name }),
            detail,
            steps: [],
          },
        ]
      : [];
  }
  const { meaning, resources, steps } = complaintOf(status, context);
  const detail = sentences(
    isReported
      ? t('The cluster has waited on it for over {{minutes}} minutes, which is longer than expected.', {
          minutes: grace.warn,
        })
      : t('By the timestamps of its objects, the update has waited on it for over {{minutes}} minutes.', {
          minutes: grace.warn,
        }),
    laggingSentence(status, t),
    meaning,
    status.health === 'healthy' &&
      t('Its own conditions look healthy, as they also do when an Operator has stopped.'),
    operatorGapSentence(status, context),
  );
  return [
    {
      ...common,
      severity: 'warning',
      title: t('Cluster Operator {{name}} may be stuck', { name }),
      detail,
      resources: [...common.resources, ...resources],
      steps,
    },
  ];
}

/** Failing=Unknown about operators that cannot be seen, or about nothing that we can make out. */
function unexplained(names: string[], { update, now, t }: Context): Draft[] {
  const failing = conditionIf(update.version, 'Failing', 'Unknown');
  if (!failing || severityAfter(GRACE.silentOperator, update.startedAt, now) === 'info') return [];
  return [
    {
      severity: 'warning',
      title:
        names.length > 0
          ? t('Cluster Operators {{names}} may be stuck', {
              count: names.length,
              names: nameList(names, t),
              defaultValue_one: 'Cluster Operator {{names}} may be stuck',
            })
          : t('The update may be stuck'),
      detail: t('The message is: {{words}}', { words: conditionText(failing) }),
      since: changedAt(failing),
      resources: [...names.map((name) => operatorResource({ name })), VERSION_RESOURCE],
      steps: [readVersionOperatorLog(t)],
    },
  ];
}

export const operatorSlow = defineRule({
  id: 'operator-slow',
  about:
    "An operator has been updating for longer than expected, by Failing=Unknown or by the objects' own timestamps. It is only a note while the operator is seen to advance.",
  find(context) {
    const { update } = context;
    if (update.kind === 'install' || !update.release.applying) return [];
    const called = operatorsReportedSlow(context.update, context.now);
    const unseen = called.filter((name) => !update.operators.some((status) => status.name === name));
    return [
      ...updatingOperators(context).flatMap((seen) =>
        slowOperator(seen, called.includes(seen.status.name), context),
      ),
      ...(unseen.length > 0 || called.length === 0 ? unexplained(unseen, context) : []),
    ];
  },
});
