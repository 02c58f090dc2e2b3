// What to do about a PodDisruptionBudget that an Operator manages, and that is therefore never changed.
import { kindAndName, type Resource, resourceOf } from '../../cluster/resource';
import { type BudgetManager, budgetManager, type BudgetOwner, budgetOwner } from '../../cluster/safeguards';
import type { BudgetBlocker } from '../../diagnosis/detect/drain/budgets';
import type { Translate } from '../../shared/text';
import { ocOn } from '../commands';
import type { Remedy } from '../errors/entry';
import { changeObject, interrupt, listPods, readStatus, type Step } from '../steps';

/** With its group, since several Operators have a kind called Cluster. */
const qualified = (owner: BudgetOwner): Resource => ({
  ...owner,
  kind: [owner.kind, owner.group].filter(Boolean).join('.'),
});

export function lookAtOwner({ budgets: [budget], replicas: { ceph } }: BudgetBlocker, t: Translate): Step {
  const owner = ceph ? { ...resourceOf('CephCluster', ceph), group: 'ceph.rook.io' } : budgetOwner(budget);
  if (!owner)
    return listPods(t("Check the workload's pods, and the log of its Operator"), budget.metadata.namespace);
  return { ...readStatus(owner, t), command: ocOn('describe', qualified(owner)) };
}

/** The remedy for a budget that an Operator manages is in the resource that owns it, never in the budget. */
export function managerRemedy({ budgets: [budget], replicas }: BudgetBlocker, t: Translate): Remedy {
  const owner = budgetOwner(budget);
  if (replicas.isLoneInstance && owner) {
    const text = t(
      'With the owner of the database, set spec.enablePDB to false in {{kind}} {{name}}. The database is then down while its node reboots.',
      kindAndName(owner),
    );
    return {
      meaning: t(
        'The database has one instance, so its Operator has no replica to switch to and never allows the eviction.',
      ),
      steps: [
        { action: 'add-database-instance', database: qualified(owner) },
        { ...interrupt(text), alternative: true },
      ],
    };
  }
  const primary = t(
    'It keeps the database primary until its Operator has switched to a replica on another node.',
  );
  const other = t('It allows no eviction until that Operator finds it safe.');
  const known: Partial<Record<BudgetManager, [meaning: string, fix: string]>> = {
    rook: [
      t('It keeps the remaining storage daemons running until Ceph has recovered its data.'),
      t(
        'Wait while the number of degraded placement groups falls. If it does not, repair what the Ceph status names.',
      ),
    ],
    'cloudnative-pg': [primary, t('Make sure that a replica is ready on a node that is not cordoned.')],
    zalando: [
      primary,
      t(
        "Check that the Postgres Operator runs, that the node has lost its node_readiness_label, and that the database's maintenanceWindows allow a switchover now.",
      ),
    ],
    crunchy: [other, t('Add replicas in the PostgresCluster, or lower its spec.instances[].minAvailable.')],
    strimzi: [
      t('It leaves the restart of Kafka pods to the Strimzi Drain Cleaner.'),
      t(
        'Check that the Drain Cleaner runs. Without it, set template.podDisruptionBudget.maxUnavailable to 1 in the Kafka resource.',
      ),
    ],
    eck: [
      t('It allows an eviction only while Elasticsearch is green and has another node of each role.'),
      t('Restore green health, or add Elasticsearch nodes until each role has more than one.'),
    ],
  };
  const fix = t(
    'Repair what it reports, or add replicas or allow disruption in the resource that owns the workload.',
  );
  const [meaning, text] = known[budgetManager(budget) ?? 'other'] ?? [other, fix];
  return { meaning, steps: [changeObject(text)] };
}
