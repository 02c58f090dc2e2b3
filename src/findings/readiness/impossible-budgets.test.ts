import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { readiness } from '../testing/judge';
import { budget } from '../testing/objects';

it('lists the budgets that can never allow an eviction, and no others', async () => {
  const cluster = idle().add(
    budget('shop/ledger', { needs: 1, of: 1 }),
    budget('shop/starting', { needs: 1, of: 2, ready: 1 }),
    budget('shop/empty', { needs: 1, of: 0 }),
    budget('openshift-etcd/etcd-guard-pdb', { needs: 2, of: 2 }),
    budget('vms/kubevirt-disruption-budget-abcde', { needs: 1, of: 1 }),
  );
  expect(await readiness(cluster)).toMatchObject({
    state: 'not-ready',
    rules: ['next-budget-impossible'],
    chain: ['PodDisruptionBudget/ledger'],
  });
});

it('does not mind them on a single node, which is never drained', async () => {
  const cluster = idle().add(budget('shop/ledger', { needs: 1, of: 1 }));
  cluster.get('Infrastructure', 'cluster').status = { controlPlaneTopology: 'SingleReplica' };
  expect((await readiness(cluster)).state).toBe('ready');
});
