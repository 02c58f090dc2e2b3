import { expect, it } from 'vitest';
import { MINUTE } from '../shared/time';
import { assessmentOf } from './assess';
import { lastMoveText } from './summary';
import { atOperator, atWorkers } from './testing/clusters';
import { NOW } from './testing/objects';

it('has a bar for the operators and each pool, with the expected remainder', async () => {
  const { timeline } = assessmentOf(await atWorkers(10).draining('worker-0', 1).diagnose());
  expect(timeline).toMatchObject([
    { pool: undefined, state: 'done', startedAt: NOW - 30 * MINUTE, endedAt: NOW - 10 * MINUTE },
    { pool: 'master', state: 'done', expected: undefined },
    { pool: 'worker', state: 'running', startedAt: NOW - 10 * MINUTE, expected: { from: NOW } },
  ]);
});

it('expects the pools to start when the operators end', async () => {
  const { timeline } = assessmentOf(await atOperator('dns', 1).diagnose());
  const [operators, master] = timeline;
  expect(master).toMatchObject({ state: 'pending', expected: { from: operators!.expected!.to } });
});

it("names the last thing that moved, and is not fooled by an operator's flip during reboots", async () => {
  const cluster = atWorkers(10).done('worker-1', 4).operatorSays('dns', 'Progressing=False', { minutes: 1 });
  expect(lastMoveText(await cluster.diagnose())).toBe('worker-1 finished 4 minutes ago');
});
