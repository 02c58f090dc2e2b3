import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';
import { budget, pod } from '../../testing/objects';

it('names the cordoned node, and how to make room', async () => {
  expect(await judge(atWorkers(60).cordoned('worker-1'))).toMatchObject({
    verdict: 'stuck',
    problems: ['pool-halted'],
    chain: ['Node/worker-1', 'MachineConfigPool/worker'],
    commands: expect.arrayContaining(['oc adm uncordon worker-1']),
    disruptive: [containing('"maxUnavailable":2')],
    symptoms: ['pool-stalled'],
  });
});

it.each([
  ['Ready=False', 'Not ready: worker-1'],
  ['DiskPressure=True', 'Short of disk'],
])('counts a node with %s, in one finding', async (state, words) => {
  expect(await judge(atWorkers(20).nodeSays('worker-1', state))).toMatchObject({
    problems: ['pool-halted'],
    notes: [],
    detail: containing(words),
  });
});

it('rounds a percentage down', async () => {
  const cluster = atWorkers(20, { workers: 19 }).cordoned('worker-1');
  expect((await judge(cluster.poolSpec('worker', { maxUnavailable: '10%' }))).verdict).toBe('stuck');
  expect(await judge(cluster.poolSpec('worker', { maxUnavailable: '11%' }))).toMatchObject(CALM);
});

it('counts from when the last of the room was taken', async () => {
  const cluster = atWorkers(20).poolSpec('worker', { maxUnavailable: 2 }).cordoned('worker-0', 600);
  expect(await judge(cluster.cordoned('worker-1', 1))).toMatchObject(CALM);
});

it('never suggests more room for the control plane', async () => {
  expect(await judge(atMasters(20).cordoned('master-1'))).toMatchObject({
    problems: ['pool-halted'],
    disruptive: [],
  });
});

it('is a note before the update gets there', async () => {
  expect(await judge(atOperator('etcd', 5).cordoned('worker-1'))).toMatchObject({
    ...CALM,
    title: 'Pool worker will be halted by node worker-1',
  });
});

it('stays apart from a blocked drain in another pool', async () => {
  const cluster = atMasters(20)
    .cordoned('master-1')
    .draining('worker-1', 10)
    .add(pod('shop/ledger-0', { node: 'worker-1' }), budget('shop/ledger', { needs: 1, of: 1 }));
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-budget', 'pool-halted']);
});

it('dates a shortage of disk by its own condition', async () => {
  const pressed = (minutes: number) => atWorkers(30).nodeSays('worker-1', 'DiskPressure=True', { minutes });
  expect((await judge(pressed(1))).problems).toEqual([]);
  expect((await judge(pressed(20))).problems).toEqual(['pool-halted']);
});
