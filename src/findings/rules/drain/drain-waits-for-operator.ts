import { changedAt, conditionIf } from '../../../cluster/conditions';
import type { PodDisruptionBudget } from '../../../cluster/kinds/pod-disruption-budget';
import { budgetManager } from '../../../cluster/safeguards';
import type { BudgetEvidence } from '../../../evidence/budgets';
import { sentences } from '../../../shared/format';
import { latest, type Time } from '../../../shared/time';
import { awaitedResources, awaitedSentence } from '../../advice/budgets';
import {
  cephEvidence,
  leaveManagedBudget,
  lookAtOwner,
  managedBudgetSteps,
  managerSentence,
  managerWaitsFor,
  ownerResources,
} from '../../advice/managed-budgets';
import { podFaultEvidence } from '../../advice/pods';
import { defineRule, gravest, type Severity } from '../../finding';
import { GRACE, severityAfter } from '../../grace';
import { gapSentence, shortListOf } from '../../phrases';
import { blockedDrain, downNodeUnder, heldSince, nodesOf, waitingBudgets } from './blocked-drain';

function severityOf(budget: PodDisruptionBudget, seen: BudgetEvidence, since: Time, now: number): Severity {
  if (seen.isLoneInstance) return 'danger';
  const usual = budgetManager(budget) === 'rook' ? GRACE.storageRecovery : GRACE.managedBudget;
  const byPod = seen.unreadyPod
    ? severityAfter(GRACE.drain, latest([since, seen.unreadyPod.since]), now)
    : 'info';
  return gravest([severityAfter(usual, since, now), byPod]);
}

export const drainWaitsForOperator = defineRule({
  id: 'drain-waits-for-operator',
  about:
    'An operator holds a drain on purpose, through a PodDisruptionBudget that it manages. A long wait leads on to the pod or resource that holds the operator.',
  find(context) {
    const { update, now, t } = context;
    return waitingBudgets('managed-budget', context).map(({ group, budget, seen }) => {
      const since = heldSince(group, changedAt(conditionIf(budget, 'DisruptionAllowed', 'False')), context);
      const severity = severityOf(budget, seen, since, now);
      const common = blockedDrain(group, severity, context);
      const resources = [...common.resources, ...ownerResources(budget, seen)];
      const names = {
        nodes: shortListOf(nodesOf(group), t),
        budget: budget.metadata.name,
        pod: seen.unreadyPod?.pod.metadata.name,
      };
      const lead = sentences(managerSentence(budget, t), managerWaitsFor(budget, seen, t));
      if (severity === 'info')
        return {
          severity,
          since,
          resources,
          title: t(
            'The drain of {{nodes}} waits for the Operator that manages PodDisruptionBudget {{budget}}',
            names,
          ),
          detail: sentences(lead, t('This wait is normal, and needs no action yet.')),
          steps: [lookAtOwner(budget, seen, t), leaveManagedBudget(budget, t)],
          evidence: cephEvidence(seen),
        };
      return {
        ...common,
        since,
        resources: [...resources, ...awaitedResources(seen), ...downNodeUnder(seen, update)],
        title: seen.unreadyPod
          ? t('The drain of {{nodes}} is blocked until pod {{pod}} is ready', names)
          : t(
              'The Operator that manages PodDisruptionBudget {{budget}} blocks the drain of {{nodes}}',
              names,
            ),
        detail: sentences(lead, awaitedSentence(seen, t), gapSentence(seen.gaps, t)),
        steps: managedBudgetSteps(budget, seen, t),
        evidence: [...(seen.unreadyPod ? podFaultEvidence(seen.unreadyPod) : []), ...cephEvidence(seen)],
      };
    });
  },
});
