import { expect, it } from 'vitest';
import { atWorkers, names } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { ago, pod } from '../../../assessment/testing/objects';

const evicted = (node: string, overdue: number, finalizers: string[] = []) =>
  pod(`shop/db-${node}`, { node, metadata: { deletionTimestamp: ago(overdue), finalizers } });

const held = (overdue: number, finalizers?: string[]) =>
  atWorkers(50)
    .draining('worker-1', Math.max(overdue, 0) + 1)
    .add(evicted('worker-1', overdue, finalizers));

it('names the pod and its finalizers', async () => {
  expect(await judge(held(20, ['example.com/flush']))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-blocked-by-terminating-pod'],
    chain: ['Node/worker-1', 'Pod/db-worker-1'],
    detail: containing('example.com/flush'),
    disruptive: [containing('"finalizers":null')],
  });
});

it('points to the kubelet and volumes when there is no finalizer', async () => {
  expect(await judge(held(20))).toMatchObject({ verdict: 'stuck', disruptive: [] });
});

it('waits a few minutes past the grace period', async () => {
  expect(await judge(held(4, ['example.com/flush']))).toMatchObject(CALM);
});

it('lets a pod take all of its own grace period, however long', async () => {
  const cluster = atWorkers(55).draining('worker-1', 50).add(evicted('worker-1', -10));
  expect(await judge(cluster)).toMatchObject(CALM);
});

it('names every node, however many drain', async () => {
  const cluster = atWorkers(40, { workers: 15 });
  for (const node of names('worker', 15)) cluster.draining(node, 35).add(evicted(node, 34, ['flush']));
  expect(await judge(cluster)).toMatchObject({
    problems: ['drain-blocked-by-terminating-pod'],
    chain: expect.arrayContaining(names('Node/worker', 15)),
  });
});

it('excuses a drain only for the pod that is within its grace period, and only since its eviction', async () => {
  const draining = () => atWorkers(110).draining('worker-1', 105);
  const other = pod('shop/web-1', { node: 'worker-1' });
  expect((await judge(draining().add(evicted('worker-1', -10), other))).problems).toEqual(['drain-slow']);
  const justEvicted = evicted('worker-1', -1);
  justEvicted.metadata.deletionGracePeriodSeconds = 90;
  expect((await judge(draining().add(justEvicted))).problems).toEqual(['drain-slow']);
});
