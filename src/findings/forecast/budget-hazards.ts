import { conditionOf, conditionText } from '../../cluster/conditions';
import { isBroken } from '../../cluster/pod-fault';
import { resourceOf } from '../../cluster/resource';
import { budgetManager, isPlatformNamespace } from '../../cluster/safeguards';
import { type KeptPods, spentSince } from '../../evidence/blocking-budgets';
import type { BudgetEvidence } from '../../evidence/budgets';
import { sentences } from '../../shared/format';
import { unique } from '../../shared/ordering';
import { earliest } from '../../shared/time';
import { isAtRest } from '../../update/update';
import {
  awaitedResources,
  awaitedSentence,
  budgetSentence,
  impossibleBudgetSteps,
  overlappingBudgetSteps,
  spentBudgetSteps,
  uncountedBudgetSteps,
} from '../advice/budgets';
import {
  cephEvidence,
  managedBudgetSteps,
  managerSentence,
  managerWaitsFor,
  ownerResources,
} from '../advice/managed-budgets';
import { podFaultEvidence } from '../advice/pods';
import type { Context } from '../finding';
import { GRACE, severityAfter } from '../grace';
import { listOf } from '../phrases';
import type { Hazard } from './hazard';

const MAX_PODS = 10;

type Explanation = Pick<Hazard, 'detail' | 'steps'> & Partial<Hazard>;

function mayPass(
  { budgets: [budget] }: KeptPods,
  { unreadyPod, isLoneInstance }: BudgetEvidence,
  { update, now }: Context,
): boolean {
  if (isLoneInstance) return false;
  // A primary's budget always reads zero, so only its replica can date the trouble.
  const isPrimary = budgetManager(budget) === 'cloudnative-pg';
  const since = isPrimary ? unreadyPod?.since : earliest([spentSince(budget), unreadyPod?.since]);
  const isFailing = unreadyPod !== undefined && isBroken(unreadyPod);
  const hasLasted = severityAfter(GRACE.drain, since, now, 'warning') !== 'info';
  if (isAtRest(update)) return !hasLasted && !isFailing;
  // The update itself explains whatever began after it, but for an application's pod that keeps failing.
  const start = update.startedAt ?? now;
  const isOlderThanUpdate = (since ?? start) < start && (unreadyPod?.since ?? 0) < start;
  return !hasLasted || !(isOlderThanUpdate || (isFailing && !isPlatformNamespace(budget.metadata.namespace)));
}

function waiting(kept: KeptPods, seen: BudgetEvidence, context: Context): Explanation {
  const { t } = context;
  const [budget] = kept.budgets;
  const condition = conditionOf(budget, 'DisruptionAllowed');
  const common = {
    mayPass: mayPass(kept, seen, context),
    resources: [...ownerResources(budget, seen), ...awaitedResources(seen)],
    evidence: [...(seen.unreadyPod ? podFaultEvidence(seen.unreadyPod) : []), ...cephEvidence(seen)],
  };
  if (kept.obstacle === 'managed-budget')
    return {
      ...common,
      effect: seen.isLoneInstance || seen.unreadyPod ? 'blocks' : 'may-block',
      detail: sentences(
        managerSentence(budget, t),
        managerWaitsFor(budget, seen, t),
        awaitedSentence(seen, t),
      ),
      steps: managedBudgetSteps(budget, seen, t),
    };
  if (seen.isShort)
    return {
      ...common,
      detail: sentences(
        budgetSentence(budget, t),
        t('It allows no eviction until more are ready.'),
        awaitedSentence(seen, t),
      ),
      steps: spentBudgetSteps(budget, seen, kept.pods, t),
    };
  return {
    ...common,
    detail: t(
      'PodDisruptionBudget {{name}} in namespace {{namespace}} cannot count its pods, and allows no eviction until it can.',
      { name: budget.metadata.name, namespace: budget.metadata.namespace },
    ),
    steps: budgetManager(budget)
      ? managedBudgetSteps(budget, seen, t)
      : uncountedBudgetSteps(budget, kept.pods, seen, t),
    evidence: [condition && conditionText(condition)],
  };
}

function explain(kept: KeptPods, context: Context): Explanation {
  const { t } = context;
  const { obstacle, budgets, seen } = kept;
  const [budget] = budgets;
  if (seen && obstacle !== 'impossible-budget')
    return { since: spentSince(budget), ...waiting(kept, seen, context) };
  if (obstacle === 'two-budgets')
    return {
      detail: t(
        'PodDisruptionBudgets {{names}} in namespace {{namespace}} match the same pods. Such a pod is never evicted, whatever they allow.',
        {
          names: listOf(
            budgets.map(({ metadata }) => metadata),
            t,
          ),
          namespace: budget.metadata.namespace,
        },
      ),
      steps: overlappingBudgetSteps(budgets, t),
    };
  const { desiredHealthy = 0, expectedPods = 0 } = budget.status ?? {};
  return {
    detail: sentences(
      budgetSentence(budget, t),
      desiredHealthy < expectedPods && t('That total includes pods that have finished.'),
      t('It can never allow an eviction.'),
    ),
    steps: impossibleBudgetSteps(budget, kept.pods, seen, t),
  };
}

export function budgetHazard(kept: KeptPods, context: Context): Hazard {
  const { pods, budgets } = kept;
  const { resources = [], ...explanation } = explain(kept, context);
  return {
    cause: resourceOf('PodDisruptionBudget', budgets[0]),
    nodes: unique(pods.flatMap(({ spec }) => spec?.nodeName ?? [])),
    effect: 'blocks',
    ...explanation,
    resources: [
      ...budgets.map((budget) => resourceOf('PodDisruptionBudget', budget)),
      ...resources,
      ...pods.slice(0, MAX_PODS).map((pod) => resourceOf('Pod', pod)),
    ],
  };
}
