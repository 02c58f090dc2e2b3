// The remedy for a budget that an operator manages is in the resource that owns it, never in the budget.
import { consolePath, podsPath } from '../../cluster/console-paths';
import type { PodDisruptionBudget } from '../../cluster/objects';
import { type Resource, resourceOf } from '../../cluster/resource';
import {
  budgetManager,
  type BudgetManager,
  budgetOwner,
  type BudgetOwner,
  isGuardBudget,
} from '../../cluster/safeguards';
import type { BudgetEvidence } from '../../evidence/budgets';
import type { Translate } from '../../shared/translate';
import type { Instruction, Step } from '../finding';
import { oc, ocOn } from './commands';
import { podFaultSteps } from './pods';

/** The owner, as a finding lists it. */
export function ownerResources(budget: PodDisruptionBudget, { ceph }: BudgetEvidence): Resource[] {
  const owner = budgetOwner(budget);
  if (owner) return [{ kind: owner.kind, name: owner.name, namespace: owner.namespace }];
  return ceph ? [resourceOf('CephCluster', ceph)] : [];
}

/** With its group, since several operators have a kind called Cluster. */
const qualified = (owner: BudgetOwner): Resource => ({
  ...owner,
  kind: [owner.kind, owner.group].filter(Boolean).join('.'),
});

export function managerSentence(budget: PodDisruptionBudget, t: Translate): string {
  const owner = budgetOwner(budget);
  const { name } = budget.metadata;
  return owner
    ? t('{{kind}} {{owner}} manages PodDisruptionBudget {{name}}.', {
        kind: owner.kind,
        owner: owner.name,
        name,
      })
    : t('An Operator manages PodDisruptionBudget {{name}}.', { name });
}

export function managerWaitsFor(
  budget: PodDisruptionBudget,
  { isLoneInstance }: BudgetEvidence,
  t: Translate,
): string {
  if (isLoneInstance)
    return t(
      'The database has one instance, so its Operator has no replica to switch to and never allows the eviction.',
    );
  switch (budgetManager(budget)) {
    case 'rook':
      return t('It keeps the remaining storage daemons running until Ceph has recovered its data.');
    case 'cloudnative-pg':
    case 'zalando':
      return t('It keeps the database primary until its Operator has switched to a replica on another node.');
    case 'eck':
      return t('It allows an eviction only while Elasticsearch is green and has another node of each role.');
    case 'strimzi':
      return t('It leaves the restart of Kafka pods to the Strimzi Drain Cleaner.');
    default:
      return t('It allows no eviction until that Operator finds it safe.');
  }
}

export function leaveManagedBudget(budget: PodDisruptionBudget, t: Translate): Instruction {
  const text = isGuardBudget(budget)
    ? t('Do not change PodDisruptionBudget {{name}}. It protects the quorum of the control plane.', {
        name: budget.metadata.name,
      })
    : t('Do not change PodDisruptionBudget {{name}}. Its Operator allows the eviction when that is safe.', {
        name: budget.metadata.name,
      });
  return { text };
}

export function lookAtOwner(budget: PodDisruptionBudget, { ceph }: BudgetEvidence, t: Translate): Step {
  const { namespace = '' } = budget.metadata;
  const owner = ceph ? { ...resourceOf('CephCluster', ceph), group: 'ceph.rook.io' } : budgetOwner(budget);
  if (!owner)
    return {
      text: t("Check the workload's pods, and the log of its Operator"),
      url: podsPath(namespace),
      command: oc('-n', namespace, 'get', 'pods', '-o', 'wide'),
    };
  return {
    text: t('Read the status of {{kind}} {{name}}', { kind: owner.kind, name: owner.name }),
    url: consolePath(owner),
    command: ocOn('describe', qualified(owner)),
  };
}

function ownerRemedy(budget: PodDisruptionBudget, { isLoneInstance }: BudgetEvidence, t: Translate): Step[] {
  const owner = budgetOwner(budget);
  if (isLoneInstance && owner)
    return [
      { action: 'add-database-instance', database: qualified(owner) },
      {
        action: 'interrupt-workload',
        text: t(
          'With the owner of the database, set spec.enablePDB to false in {{kind}} {{name}}. The database is then down while its node reboots.',
          { kind: owner.kind, name: owner.name },
        ),

        alternative: true,
      },
    ];
  const remedies: Partial<Record<BudgetManager, () => string>> = {
    rook: () =>
      t(
        'Wait while the number of degraded placement groups falls. If it does not, repair what the Ceph status names.',
      ),
    'cloudnative-pg': () => t('Make sure that a replica is ready on a node that is not cordoned.'),
    zalando: () =>
      t(
        "Check that the Postgres Operator runs, that the node has lost its node_readiness_label, and that the database's maintenanceWindows allow a switchover now.",
      ),
    crunchy: () => t('Add replicas in the PostgresCluster, or lower its spec.instances[].minAvailable.'),
    strimzi: () =>
      t(
        'Check that the Drain Cleaner runs. Without it, set template.podDisruptionBudget.maxUnavailable to 1 in the Kafka resource.',
      ),
    eck: () => t('Restore green health, or add Elasticsearch nodes until each role has more than one.'),
  };
  const text = remedies[budgetManager(budget) ?? 'other']?.();
  return [
    {
      action: 'change-object',
      text:
        text ??
        t(
          'Repair what it reports, or add replicas or allow disruption in the resource that owns the workload.',
        ),
    },
  ];
}

export function managedBudgetSteps(budget: PodDisruptionBudget, seen: BudgetEvidence, t: Translate): Step[] {
  const look = lookAtOwner(budget, seen, t);
  const steps = seen.unreadyPod
    ? [...podFaultSteps(seen.unreadyPod, t), look]
    : [look, ...ownerRemedy(budget, seen, t)];
  return [...steps, leaveManagedBudget(budget, t)];
}

export const cephEvidence = ({ ceph }: BudgetEvidence): (string | undefined)[] =>
  Object.entries(ceph?.status?.ceph?.details ?? {}).map(
    ([check, { message = '' }]) => `${check}: ${message}`,
  );
