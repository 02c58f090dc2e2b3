import { expect, it } from 'vitest';
import { atOperator, atWorkers, idle, names } from '../testing/clusters';
import { readiness } from '../testing/judge';

it('says that a clean cluster is ready, with the time to expect and a reminder to back up', async () => {
  expect(await readiness(idle())).toMatchObject({ state: 'ready', rules: [], unchecked: [] });
  const { reminders } = (await idle().diagnose()).readiness!;
  expect(reminders.map(({ rule }) => rule)).toEqual(['next-update-duration', 'next-etcd-backup']);
  expect(reminders[1]?.steps[0]?.command).toContain('node/master-0');
});

it('does not call a cluster ready on what it could not check', async () => {
  expect(await readiness(idle().without('PodDisruptionBudget'))).toMatchObject({
    state: 'unknown',
    unchecked: ['Pod disruption budgets'],
  });
});

it('leaves pools and backups out for a hosted cluster', async () => {
  const cluster = idle().without('MachineConfigPool', 'absent');
  cluster.get('Infrastructure', 'cluster').status = { controlPlaneTopology: 'External' };
  expect((await readiness(cluster)).state).toBe('ready');
  expect((await cluster.diagnose()).readiness?.reminders).toHaveLength(1);
});

it('finds a node in two custom pools', async () => {
  const cluster = idle().addPool('infra').addPool('gpu').addNode('worker-9', 'infra', 'gpu');
  expect(await readiness(cluster)).toMatchObject({ state: 'not-ready', rules: ['next-node-in-two-pools'] });
});

it('counts a node that the last update left behind, and does not repeat its finding', async () => {
  const cluster = atWorkers(9).addPool('infra').addPool('gpu').addNode('worker-9', 'infra', 'gpu');
  for (const name of names('worker', 3)) cluster.done(name, 1);
  expect((await cluster.diagnose()).findings).toMatchObject([{ rule: 'node-in-two-pools' }]);
  expect(await readiness(cluster)).toMatchObject({ state: 'not-ready', rules: [] });
});

it('is left out during an update', async () => {
  expect((await atOperator('dns', 5).diagnose()).readiness).toBeUndefined();
});
