import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { podsIn } from '../../../cluster/queries';
import { queryKey } from '../../../cluster/query';
import { operatorResource, resourceOf, VERSION_RESOURCE } from '../../../cluster/resource';
import { MACHINE_CONFIG } from '../../../cluster/run-levels';
import { read } from '../../../cluster/snapshot';
import { earliest, MINUTE } from '../../../cluster/time';
import { reachedBy } from '../../../update/operator-times';
import type { OperatorStatus } from '../../../update/operators';
import { readVersionOperatorLog } from '../../advice/version-operator';
import type { Context, Draft, Rule } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { calledOverdue, lookAtOperator, unreadPodsNote } from '../../operator-trouble';
import { advanceOf, rollingDaemonSets, workloadNamespaces } from '../../operator-workloads';
import { sentences } from '../../phrases';

/** The network operator turns Degraded after 10 still minutes, so where its pods cannot be seen its word will do. */
const vouchesForItself = (status: OperatorStatus, { snapshot }: Context): boolean =>
  status.name === 'network' &&
  !status.trouble &&
  conditionIf(status.operator, 'Progressing', 'True')?.message?.includes('update is rolling out') === true &&
  workloadNamespaces(status).every((namespace) => read(snapshot, podsIn(namespace)).state !== 'ready');

function slowOperator(status: OperatorStatus, isCalled: boolean, context: Context): Draft[] {
  const { update, snapshot, now, t } = context;
  const { name } = status;
  const grace = name === MACHINE_CONFIG ? GRACE.silentMachineConfig : GRACE.silentOperator;
  const failing = isCalled ? conditionIf(update.version, 'Failing', 'Unknown') : undefined;
  const calledAt = changedAt(failing);
  const since = earliest([reachedBy(status, update, snapshot), calledAt && calledAt - grace.warn * MINUTE]);
  // Its pod dates it best, so our own judgement waits for that answer.
  const isDated = !status.home || snapshot.get(queryKey(podsIn(status.home.namespace)))?.state !== 'loading';
  const isOverdue =
    isDated && severityAfter(grace, since, now) !== 'info' && !vouchesForItself(status, context);
  if (!isCalled && !isOverdue) return [];

  const common = {
    since,
    resources: [
      operatorResource(status),
      ...rollingDaemonSets(status, snapshot).map((daemonSet) => resourceOf('DaemonSet', daemonSet)),
    ],
    evidence: [failing && conditionText(failing)],
  };
  const advance = advanceOf(status, context);
  if (advance) {
    const detail = sentences(
      t('The cluster has waited longer than it expects, which is usual on large clusters.'),
      advance,
    );
    return isCalled
      ? [
          {
            ...common,
            severity: 'info',
            title: t('Operator {{name}} is slow, but advancing', { name }),
            detail,
            steps: [],
          },
        ]
      : [];
  }
  const detail = sentences(
    isCalled
      ? t('The cluster has waited on it for over {{minutes}} minutes, which is longer than expected.', {
          minutes: grace.warn,
        })
      : t('By the timestamps of its objects, the update has waited on it for over {{minutes}} minutes.', {
          minutes: grace.warn,
        }),
    status.health === 'healthy' &&
      t('Its own conditions look healthy, as they also do when an operator has stopped.'),
    unreadPodsNote(status, context),
  );
  return [
    {
      ...common,
      severity: 'warning',
      title: t('Operator {{name}} may be stuck', { name }),
      detail,
      steps: lookAtOperator(status, context),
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
          ? t('Operator {{name}} may be stuck', { name: names.join(', ') })
          : t('The update may be stuck'),
      detail: t('It says: {{words}}', { words: conditionText(failing) }),
      since: changedAt(failing),
      resources: [...names.map((name) => operatorResource({ name })), VERSION_RESOURCE],
      steps: [readVersionOperatorLog(t)],
    },
  ];
}

export const operatorSlow: Rule = {
  id: 'operator-slow',
  about:
    "An operator has been updating for longer than expected, by Failing=Unknown or by the objects' own timestamps. It is only a note while the operator is seen to advance.",
  find(context) {
    const { update } = context;
    if (update.kind === 'install' || !update.release.applying) return [];
    const called = calledOverdue(context);
    const updating = update.operators.filter(({ state }) => state === 'updating');
    const unseen = called.filter((name) => !update.operators.some((status) => status.name === name));
    return [
      ...updating.flatMap((status) => slowOperator(status, called.includes(status.name), context)),
      ...(unseen.length > 0 || called.length === 0 ? unexplained(unseen, context) : []),
    ];
  },
};
