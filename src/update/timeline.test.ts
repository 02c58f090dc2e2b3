import { expect, it } from 'vitest';
import { lastMoveText } from '../assessment/summary';
import { atOperator, atWorkers } from '../assessment/testing/clusters';
import { NOW } from '../assessment/testing/objects';
import { MINUTE } from '../shared/time';
import { poolSoftware } from './node-software';
import { timelineOf } from './timeline';

it('has a bar for the operators and each pool, with the expected remainder', async () => {
  const { update, estimate } = await atWorkers(10).draining('worker-0', 1).diagnose();
  expect(timelineOf(update, estimate, NOW)).toMatchObject([
    { pool: undefined, state: 'done', startedAt: NOW - 30 * MINUTE, endedAt: NOW - 10 * MINUTE },
    { pool: 'master', state: 'done', expected: undefined },
    { pool: 'worker', state: 'running', startedAt: NOW - 10 * MINUTE, expected: { from: NOW } },
  ]);
});

it('expects the pools to start when the operators end', async () => {
  const { update, estimate } = await atOperator('dns', 1).diagnose();
  const [operators, master] = timelineOf(update, estimate, NOW);
  expect(master).toMatchObject({ state: 'pending', expected: { from: operators!.expected!.to } });
});

it("names the last thing that moved, and is not fooled by an operator's flip during reboots", async () => {
  const cluster = atWorkers(10).done('worker-1', 4).operatorSays('dns', 'Progressing=False', { minutes: 1 });
  expect(lastMoveText(await cluster.diagnose())).toBe('worker-1 finished 4 minutes ago');
});

it("knows a pool's target OS once one node has it", async () => {
  const cluster = atWorkers(10);
  const runs = (name: string, osImage: string) =>
    cluster.edit('Node', name, ({ status }) => (status!.nodeInfo = { osImage }));
  for (const name of ['worker-0', 'worker-1', 'worker-2']) runs(name, 'old');
  const software = async () => poolSoftware((await cluster.diagnose()).update.pools[1]!);
  expect((await software()).after).toBeUndefined();
  runs('worker-0', 'new').done('worker-0', 1);
  expect(await software()).toEqual({
    before: { osImage: 'old' },
    after: { osImage: 'new' },
    systems: [
      { osImage: 'old', count: 2 },
      { osImage: 'new', count: 1 },
    ],
  });
});
