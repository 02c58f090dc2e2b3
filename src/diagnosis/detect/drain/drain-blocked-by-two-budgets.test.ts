import { expect, it } from 'vitest';
import { atMasters, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { budget, pod } from '../../../assessment/testing/objects';

const overlapping = (state: 'ready' | 'creating') =>
  atWorkers(5)
    .draining('worker-1', 4)
    .add(
      pod('shop/web-1', { node: 'worker-1', state }),
      budget('shop/web', { needs: 1, of: 5 }),
      budget('shop/all', { needs: 1, of: 5, app: 'web' }),
    );

it('names both budgets, though each allows an eviction', async () => {
  expect(await judge(overlapping('ready'))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-blocked-by-two-budgets'],
    chain: ['Node/worker-1', 'Pod/web-1', 'PodDisruptionBudget/all', 'PodDisruptionBudget/web'],
    disruptive: ['oc -n shop edit poddisruptionbudget/web'],
  });
});

it('lets a pending pod go', async () => {
  expect(await judge(overlapping('creating'))).toMatchObject(CALM);
});

it('never offers to change a budget of the platform', async () => {
  const cluster = atMasters(5)
    .draining('master-0', 4)
    .add(
      pod('openshift-etcd/guard-0', { node: 'master-0' }),
      budget('openshift-etcd/etcd-guard-pdb', { needs: 2, of: 3, app: 'guard' }),
      budget('openshift-etcd/custom', { needs: 1, of: 3, app: 'guard' }),
    );
  expect((await judge(cluster)).disruptive).toEqual([]);
});
