import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers } from '../assessment/testing/clusters';
import { judge } from '../assessment/testing/judge';
import { budget, operatorPod, pod } from '../assessment/testing/objects';
import { withSymptoms } from './link';

const MISSES_MASTER = { minutes: 50, message: 'NodeControllerDegraded: node "master-0" not ready' };
const blocked = (node: string) => [pod('shop/web-1', { node }), budget('shop/web', { needs: 1, of: 1 })];

it('follows a chain of objects to its end', async () => {
  const cluster = atMasters(90)
    .failed('master-0', 'content mismatch for file "/etc/hosts"', 80)
    .operatorSays('machine-config', 'Degraded=True', { minutes: 70, reason: 'RequiredPoolsFailed' });
  expect(await judge(cluster)).toMatchObject({
    problems: ['node-file-changed'],
    symptoms: expect.arrayContaining(['pool-degraded', 'operator-degraded']),
  });
});

it('keeps apart what does not wait for the fault', async () => {
  const cluster = atMasters(90)
    .failed('master-0', 'content mismatch for file "/etc/hosts"', 80)
    .operatorSays('insights', 'Degraded=True', { minutes: 70, message: 'bad token' });
  expect((await judge(cluster)).problems).toEqual(['node-file-changed', 'operator-degraded']);
});

it('makes a cause as grave as its symptoms', async () => {
  const cluster = () => atOperator('etcd', 60).down('worker-1', 55);
  expect(await judge(cluster())).toMatchObject({ notes: ['node-not-ready'] });
  const missing = { minutes: 50, message: 'waiting for worker-1' };
  expect(await judge(cluster().operatorSays('etcd', 'Degraded=True', missing))).toMatchObject({
    rule: 'node-not-ready',
    severity: 'danger',
  });
});

it('never makes an impossible budget the symptom of a lost node', async () => {
  const cluster = atWorkers(60)
    .draining('worker-1', 55)
    .down('worker-1', 50)
    .add(...blocked('worker-1'));
  expect((await judge(cluster)).problems).toEqual(['node-not-back', 'drain-blocked-by-budget']);
});

it('never makes a pod that crashes elsewhere the symptom of a lost node', async () => {
  const cluster = atOperator('etcd', 60)
    .down('master-0', 55)
    .operatorSays('etcd', 'Degraded=True', MISSES_MASTER)
    .add(operatorPod('etcd', { state: 'crash-loop', minutes: 30, node: 'master-1' }));
  expect((await judge(cluster)).problems).toEqual(['node-not-ready', 'operator-pod-crash-loop']);
});

it('caps the symptoms of a node that is not back yet', async () => {
  const cluster = atMasters(60)
    .rebooting('master-0', 30)
    .operatorSays('etcd', 'Degraded=True', { ...MISSES_MASTER, minutes: 100 });
  const [first] = (await cluster.diagnose()).findings;
  expect(withSymptoms(first).map(({ rule, severity }) => [rule, severity])).toEqual([
    ['node-not-back', 'warning'],
    ['operator-degraded', 'warning'],
  ]);
});

it('follows each slow drain to its own cause', async () => {
  const cluster = atWorkers(60)
    .draining('worker-0', 40)
    .draining('worker-1', 40)
    .add(...blocked('worker-1'), pod('bank/vault-1', { node: 'worker-0' }));
  const { all } = await judge(cluster);
  expect(all.map(({ rule, chain }) => [rule, chain[0]])).toEqual([
    ['drain-blocked-by-budget', 'Node/worker-1'],
    ['drain-slow', 'Node/worker-0'],
  ]);
});

it('puts what blocks the update before what lies ahead, and that before notes', async () => {
  const cluster = atOperator('dns', 60)
    .operatorSays('dns', 'Degraded=True', { minutes: 25 })
    .down('worker-2', 1)
    .add(...blocked('worker-1'));
  const { all } = await judge(cluster);
  expect(all.map(({ rule }) => rule)).toEqual(['operator-degraded', 'drain-blocked-ahead', 'node-not-ready']);
});

it('puts a degraded pool under the node that it names, and not under another that it waits for', async () => {
  const { all } = await judge(
    atWorkers(90).rebooting('worker-0', 60).failed('worker-1', 'content mismatch for file "/etc/a"', 60),
  );
  expect(all.find(({ symptoms }) => symptoms.includes('pool-degraded'))?.rule).toBe('node-file-changed');
});
