import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import { sentences } from '../../../cluster/format';
import type { PodDisruptionBudget } from '../../../cluster/objects';
import { isPodReady, type PodFault } from '../../../cluster/pod-fault';
import { nodeResource, operatorResource, type Resource, resourceOf } from '../../../cluster/resource';
import { isGuardBudget, isManagedBudget } from '../../../cluster/safeguards';
import { earliest, latest, type Time } from '../../../cluster/time';
import { poolLastMoved } from '../../../update/pools';
import type { Update } from '../../../update/update';
import { budgetSentence, evictUnreadyPods, leaveManagedBudget, lookAtBudget } from '../../advice/budgets';
import { podFaultEvidence, podFaultSentence, podFaultSteps } from '../../advice/pods';
import { affectedByStuckNodes } from '../../affected';
import { type Context, defineRule, type Draft, type Step } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { nodesPhrase } from '../../phrases';
import { blockedDrain, type BlockerGroup, blockerGroups, nodesOf } from './blocked-drain';

/** The budget's own clock restarts with each pod that it lets go, so a drain that moves is not blamed. */
function waitingSince(group: BlockerGroup, spentAt: Time, { update }: Context): Time {
  const drainSince = earliest(group.map((blocker) => blocker.drainSince));
  if (drainSince !== undefined || spentAt === undefined) return latest([drainSince, spentAt]);
  // A pool starts a node as soon as it has room, so an undated drain is no younger than its last step.
  const pools = update.pools.filter(({ name }) => group.some(({ node }) => node.pool === name));
  return latest([spentAt, earliest(pools.map(poolLastMoved))]);
}

function fixes(
  [{ pod }]: BlockerGroup,
  budget: PodDisruptionBudget,
  replica: PodFault | undefined,
  { t }: Context,
): Step[] {
  const repair = replica ? podFaultSteps(replica, t) : [];
  if (isGuardBudget(budget)) {
    const text = t(
      'This budget protects the control plane. Leave it as it is, and bring the member on the other control plane node back.',
    );
    return [{ text }, ...repair];
  }
  if (isManagedBudget(budget)) return [leaveManagedBudget(budget, t), ...repair];
  const search = {
    text: t('Find out why its other pods are not ready. They may lack room while nodes are cordoned.'),
  };
  return [...(replica ? repair : [search]), ...(isPodReady(pod) ? [] : [evictUnreadyPods(budget, t)])];
}

/** The operator whose members a guard budget counts reports the same missing member. */
const guardedOperators = (budget: PodDisruptionBudget, { operators }: Update): Resource[] =>
  operators
    .filter(({ name }) => isGuardBudget(budget) && `openshift-${name}` === budget.metadata.namespace)
    .map(operatorResource);

function waitFor(budget: PodDisruptionBudget, group: BlockerGroup, context: Context): Draft {
  const { update, now, t } = context;
  const spent = conditionIf(budget, 'DisruptionAllowed', 'False');
  const replica = context.evidence.unreadyReplicas.get(budget);
  const since = waitingSince(group, changedAt(spent) ?? replica?.since, context);
  const severity = severityAfter(GRACE.drain, since, now);
  const common = { ...blockedDrain(group, severity, context), since };
  const names = { nodes: nodesPhrase(nodesOf(group), t), budget: budget.metadata.name };
  const pod = group[0].pod.metadata.name;
  const { currentHealthy = 0, expectedPods = 0 } = budget.status ?? {};
  const isShort = currentHealthy < expectedPods;
  const isCounted = isShort || (isManagedBudget(budget) && expectedPods > 0);
  const lead = isCounted
    ? sentences(
        budgetSentence(budget, t),
        isShort
          ? t('Pod {{pod}} can leave once enough are ready.', { pod })
          : t('Pod {{pod}} can leave once the operator that manages the budget allows it.', { pod }),
      )
    : t(
        'PodDisruptionBudget {{budget}} has not been able to count its pods, and keeps pod {{pod}} until it has.',
        { budget: names.budget, pod },
      );

  if (severity === 'info') {
    return {
      ...common,
      title: t('The drain of {{nodes}} waits for budget {{budget}}', names),
      detail: sentences(lead, t('That is normal for a few minutes.')),
      steps: [lookAtBudget(budget, t)],
    };
  }
  const lost = update.nodes.filter(
    ({ name, config }) => name === replica?.pod.spec?.nodeName && !config.ready,
  );
  const recount = {
    text: t(
      'Correct what its condition names. A budget with maxUnavailable or a percentage needs pods that have a controller.',
    ),
  };
  return {
    ...common,
    title: isShort
      ? t('Unready replicas under budget {{budget}} block the drain of {{nodes}}', names)
      : t('Budget {{budget}} blocks the drain of {{nodes}}', names),
    detail: sentences(lead, replica && podFaultSentence(replica, t)),
    resources: [
      ...common.resources,
      ...(replica ? [resourceOf('Pod', replica.pod)] : []),
      ...lost.map(nodeResource),
    ],
    steps: [
      lookAtBudget(budget, t),
      ...(isShort || isManagedBudget(budget) ? fixes(group, budget, replica, context) : [recount]),
    ],
    evidence: replica ? podFaultEvidence(replica) : [spent && conditionText(spent)],
    affects: [
      ...affectedByStuckNodes(nodesOf(group), update),
      ...guardedOperators(budget, update),
      ...(replica ? [resourceOf('Pod', replica.pod)] : []),
    ],
  };
}

export const drainWaitsForReplicas = defineRule({
  id: 'drain-waits-for-replicas',
  about:
    'A budget allows no eviction until another of its pods is ready. That is normal for minutes, and a fault when it lasts.',
  find: (context) =>
    blockerGroups('budget-at-zero', context).flatMap((group) =>
      group[0].budgets.map((budget) => waitFor(budget, group, context)),
    ),
});
