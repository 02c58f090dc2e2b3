import { changedAt, conditionIf, conditionText } from '../../../cluster/conditions';
import type { Pod, PodDisruptionBudget } from '../../../cluster/objects';
import { operatorResource, type Resource } from '../../../cluster/resource';
import { isGuardBudget } from '../../../cluster/safeguards';
import type { BudgetEvidence } from '../../../evidence/budgets';
import { sentences } from '../../../shared/format';
import type { Translate } from '../../../shared/translate';
import type { Update } from '../../../update/update';
import {
  awaitedResources,
  awaitedSentence,
  budgetSentence,
  lookAtBudget,
  spentBudgetSteps,
  uncountedBudgetSteps,
} from '../../advice/budgets';
import { ownerResources } from '../../advice/managed-budgets';
import { podFaultEvidence } from '../../advice/pods';
import { type Context, defineRule, type Draft } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { gapSentence, shortListOf } from '../../phrases';
import {
  blockedDrain,
  type BlockerGroup,
  downNodeUnder,
  heldSince,
  nodesOf,
  waitingBudgets,
} from './blocked-drain';

/** The operator whose members a guard budget counts reports the same missing member. */
const guardedOperators = (budget: PodDisruptionBudget, { operators }: Update): Resource[] =>
  operators
    .filter(({ name }) => isGuardBudget(budget) && `openshift-${name}` === budget.metadata.namespace)
    .map(operatorResource);

function uncountedWords(
  budget: PodDisruptionBudget,
  kept: [Pod, ...Pod[]],
  seen: BudgetEvidence,
  t: Translate,
): Pick<Draft, 'detail' | 'steps'> {
  return {
    detail: t(
      'PodDisruptionBudget {{budget}} has not been able to count its pods, and keeps pod {{pod}} until it has.',
      {
        budget: budget.metadata.name,
        pod: kept[0].metadata.name,
      },
    ),
    steps: uncountedBudgetSteps(budget, kept, seen, t),
  };
}

function waitFor(
  budget: PodDisruptionBudget,
  group: BlockerGroup,
  seen: BudgetEvidence,
  context: Context,
): Draft {
  const { update, now, t } = context;
  const [{ pod }, ...others] = group;
  const kept: [Pod, ...Pod[]] = [pod, ...others.map((blocker) => blocker.pod)];
  const spent = conditionIf(budget, 'DisruptionAllowed', 'False');
  const since = heldSince(group, changedAt(spent) ?? seen.unreadyPod?.since, context);
  const severity = severityAfter(GRACE.drain, since, now);
  const common = blockedDrain(group, severity, context);
  const resources = [...common.resources, ...ownerResources(budget, seen)];
  const names = { nodes: shortListOf(nodesOf(group), t), budget: budget.metadata.name };
  const { isShort } = seen;
  const { detail, steps } = isShort
    ? {
        detail: sentences(
          budgetSentence(budget, t),
          t('Pod {{pod}} can leave when enough are ready.', { pod: pod.metadata.name }),
        ),
        steps: spentBudgetSteps(budget, seen, kept, t),
      }
    : uncountedWords(budget, kept, seen, t);

  if (severity === 'info')
    return {
      severity,
      since,
      resources,
      title: t('The drain of {{nodes}} waits for PodDisruptionBudget {{budget}}', names),
      detail: sentences(detail, t('That is normal for a few minutes.')),
      steps: [lookAtBudget(budget, t)],
    };
  return {
    severity,
    since,
    resources: [...resources, ...awaitedResources(seen), ...downNodeUnder(seen, update)],
    title: isShort
      ? t('PodDisruptionBudget {{budget}} has too few ready pods, and blocks the drain of {{nodes}}', names)
      : t('PodDisruptionBudget {{budget}} blocks the drain of {{nodes}}', names),
    detail: sentences(detail, awaitedSentence(seen, t), gapSentence(seen.gaps, t)),
    steps,
    evidence: seen.unreadyPod ? podFaultEvidence(seen.unreadyPod) : [spent && conditionText(spent)],
    affects: [...(common.affects ?? []), ...guardedOperators(budget, update), ...awaitedResources(seen)],
  };
}

export const drainWaitsForReplicas = defineRule({
  id: 'drain-waits-for-replicas',
  about:
    'A PodDisruptionBudget allows no eviction until another of its pods is ready. That is normal for minutes, and a fault when it lasts.',
  find: (context) =>
    waitingBudgets('budget-at-zero', context).map(({ group, budget, seen }) =>
      waitFor(budget, group, seen, context),
    ),
});
