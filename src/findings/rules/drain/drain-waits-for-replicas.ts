import { changedAt, conditionIf } from '../../../cluster/conditions';
import { isGuardBudget } from '../../../cluster/eviction';
import type { PodDisruptionBudget } from '../../../cluster/objects';
import { sortedByName } from '../../../cluster/ordering';
import { type PodFault, podFault } from '../../../cluster/pod-fault';
import { podsIn } from '../../../cluster/queries';
import { read } from '../../../cluster/snapshot';
import { earliest, latest } from '../../../cluster/time';
import { budgetSentence, lookAtBudget } from '../../budget-advice';
import { blockedDrain, blockerGroups, nodesOf } from '../../drains';
import { type Context, type Draft, resourceOf, type Rule, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase, sentences } from '../../phrases';
import { podFaultEvidence, podFaultSentence, podFaultSteps } from '../../pod-advice';

function unreadyReplica(
  { metadata, spec }: PodDisruptionBudget,
  { snapshot, update, now }: Context,
): PodFault | undefined {
  const replicas = read(snapshot, podsIn(metadata.namespace ?? '', spec?.selector ?? undefined)).items;
  return sortedByName(replicas).flatMap((pod) => podFault(pod, now, update.startedAt) ?? [])[0];
}

function fixes(budget: PodDisruptionBudget, replica: PodFault | undefined, { t }: Context): Step[] {
  if (isGuardBudget(budget))
    return [
      {
        text: t(
          'This budget protects the control plane. Leave it as it is, and bring the member on the other control plane node back.',
        ),
      },
    ];
  return replica
    ? podFaultSteps(replica, t)
    : [
        {
          text: t('Find out why its other pods are not ready. They may lack room while nodes are cordoned.'),
        },
      ];
}

export const drainWaitsForReplicas: Rule = {
  id: 'drain-waits-for-replicas',
  about:
    'A budget allows no eviction until another of its pods is ready. That is normal for minutes, and a fault when it lasts.',
  find(context) {
    const { now, t } = context;
    return blockerGroups('budget-at-zero', context).flatMap((group): Draft[] => {
      const [
        {
          pod,
          budgets: [budget],
        },
      ] = group;
      if (!budget) return [];
      // The budget's own clock restarts with each pod that it lets go, so a drain that moves is not blamed.
      const since = latest([
        earliest(group.map(({ drainSince }) => drainSince)),
        changedAt(conditionIf(budget, 'DisruptionAllowed', 'False')),
      ]);
      const severity = severityAfter(GRACE.drain, since, now);
      const replica = severity === 'info' ? undefined : unreadyReplica(budget, context);
      const common = blockedDrain(group, severity);
      const names = { nodes: nodesPhrase(nodesOf(group), t), budget: budget.metadata.name };
      return [
        {
          ...common,
          since,
          title:
            severity === 'info'
              ? t('The drain of {{nodes}} waits for a replica to start', names)
              : t('Unready replicas under budget {{budget}} block the drain of {{nodes}}', names),
          detail: sentences(
            budgetSentence(budget, t),
            t('Pod {{pod}} can leave once another is ready.', { pod: pod.metadata.name }),
            severity === 'info'
              ? t('That is normal for a few minutes.')
              : replica && podFaultSentence(replica, t),
          ),
          resources: [...common.resources, ...(replica ? [resourceOf('Pod', replica.pod)] : [])],
          steps: [lookAtBudget(budget, t), ...(severity === 'info' ? [] : fixes(budget, replica, context))],
          evidence: replica && podFaultEvidence(replica, context),
        },
      ];
    });
  },
};
