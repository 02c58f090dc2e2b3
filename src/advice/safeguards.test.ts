import { expect, it } from 'vitest';
import { budgetManager } from '../cluster/safeguards';
import { atWorkers, idle } from '../assessment/testing/clusters';
import { judge, preflight } from '../assessment/testing/judge';
import { budget, pod } from '../assessment/testing/objects';

const CHANGE = /\b(patch|edit|delete|uncordon)\b/;
const changes = ({ all }) =>
  all.flatMap(({ commands }) => commands).filter((command) => CHANGE.test(command));

/** `mark` is the kind of its owner, or its Operator's labels. */
function budgetOf(id, mark, ready = 1) {
  const found = budget(id, { needs: 1, of: 1, ready, app: 'data' });
  if (typeof mark === 'string') found.metadata.ownerReferences = [{ kind: mark, name: 'store' }];
  else found.metadata.labels = mark;
  return found;
}

const MANAGED = [
  ['rook-ceph/rook-ceph-osd-host-worker-1', 'CephCluster'],
  ['shop/orders-primary', 'Cluster'],
  ['shop/anything', 'Broker'],
  ['rook-ceph/rook-ceph-mon-pdb', { app: 'rook-ceph-mon' }],
  ['shop/postgres-orders-pdb', { application: 'spilo', 'cluster-name': 'orders' }],
  ['shop/cache', { 'app.kubernetes.io/managed-by': 'redis-operator' }],
  ['shop/addon', { 'olm.owner': 'addon.v1' }],
  ['openshift-logging/collector', undefined],
];

it.each(MANAGED)('never offers to change budget %s during a drain', async (id, owner) => {
  const namespace = id.split('/')[0];
  for (const state of ['ready', 'crash-loop'] as const) {
    const cluster = atWorkers(70)
      .draining('worker-1', 65)
      .add(
        pod(`${namespace}/data-0`, { node: 'worker-1', state }),
        budgetOf(id, owner, Number(state === 'ready')),
      );
    const judged = await judge(cluster);
    expect(judged.chain).toContain(`PodDisruptionBudget/${id.split('/')[1]}`);
    expect(judged.detail).not.toContain('waiting will not help');
    expect(changes(judged)).toEqual([]);
  }
});

it.each(MANAGED)('never offers to change budget %s before an update', async (id, owner) => {
  const cluster = idle().add(pod(`${id.split('/')[0]}/data-0`, { node: 'worker-1' }), budgetOf(id, owner));
  expect(changes(await preflight(cluster))).toEqual([]);
});

it.each([
  ['openshift-etcd/etcd-guard-pdb', { app: 'guard' }, 'guard'],
  ['openshift-etcd/etcd-quorum-guard', { 'k8s-app': 'etcd-quorum-guard' }, 'guard'],
  ['openshift-logging/my-guard-pdb', { app: 'web' }, 'other'],
  ['shop/standby-guard-pdb', { app: 'guard' }, undefined],
  ['ceph/rook-ceph-mon-pdb', { app: 'rook-ceph-mon' }, 'rook'],
  ['ceph/rook-ceph-mon-pdb', { app: 'web' }, undefined],
  ['ceph/my-monitors', { app: 'rook-ceph-mon' }, undefined],
  ['shop/postgres-db-pdb', { application: 'spilo', 'spilo-role': 'master' }, 'zalando'],
  ['shop/postgres-db-pdb', { app: 'web' }, undefined],
  ['vms/kubevirt-disruption-budget-abcde', { app: 'web' }, undefined],
])('does not go by the name of budget %s over %j', (id, matchLabels, manager) => {
  const found = { ...budget(id, { needs: 1, of: 1 }), spec: { selector: { matchLabels } } };
  expect(budgetManager(found)).toBe(manager);
});

it("foresees a budget that is only named like an Operator's", async () => {
  const cluster = idle().add(
    pod('shop/data-0', { node: 'worker-1', owner: 'StatefulSet/data' }),
    budgetOf('shop/postgres-db-pdb'),
  );
  expect(await preflight(cluster)).toMatchObject({ state: 'blocked', rules: ['next-budget-impossible'] });
});

it("foresees a budget that only has an Operator's label", async () => {
  const cluster = idle().add(
    pod('shop/data-0', { node: 'worker-1', owner: 'StatefulSet/data' }),
    budgetOf('shop/mine', { application: 'spilo' }),
  );
  expect((await preflight(cluster)).state).toBe('blocked');
});

it("offers to change only the user's own of two budgets", async () => {
  const cluster = atWorkers(9)
    .draining('worker-1', 8)
    .add(pod('shop/data-0', { node: 'worker-1' }), budgetOf('shop/mine'), budgetOf('shop/theirs', 'Cluster'));
  expect(changes(await judge(cluster))).toEqual(['oc -n shop edit poddisruptionbudget/mine']);
});

it('does not offer to resume a pool that SR-IOV paused', async () => {
  const cluster = atWorkers(30)
    .poolSpec('worker', { paused: true })
    .edit('MachineConfigPool', 'worker', ({ metadata }) => {
      metadata.annotations = { 'sriovnetwork.openshift.io/state': 'Paused' };
    });
  const judged = await judge(cluster);
  expect(judged.chain).toContain('MachineConfigPool/worker');
  expect(changes(judged)).toEqual([]);
});

it.each([
  ['SR-IOV', (node) => (node.metadata.annotations['sriovnetwork.openshift.io/state'] = 'Draining')],
  ['a node maintenance', (node) => node.spec.taints.push({ key: 'medik8s.io/drain' })],
  ['the autoscaler', (node) => node.spec.taints.push({ key: 'ToBeDeletedByClusterAutoscaler' })],
])('does not offer to uncordon a node that %s cordoned', async (_who, mark) => {
  const judged = await judge(atWorkers(60).cordoned('worker-1', 70).edit('Node', 'worker-1', mark));
  expect(judged.chain).toContain('Node/worker-1');
  expect(changes(judged).filter((command) => command.includes('uncordon'))).toEqual([]);
});
