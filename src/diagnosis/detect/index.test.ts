import { expect, it, vi } from 'vitest';
import { atWorkers, idle } from '../../assessment/testing/clusters';
import { judge, preflight } from '../../assessment/testing/judge';
import { budget, pod } from '../../assessment/testing/objects';
import { overrides } from './release/applying';

async function whileThrowing(rule, run) {
  const find = vi.spyOn(rule, 'find').mockImplementation(() => {
    throw new Error('boom');
  });
  try {
    return await run();
  } finally {
    find.mockRestore();
  }
}

it('keeps the other findings when a rule throws, and says which failed', async () => {
  const cluster = atWorkers(9)
    .draining('worker-1', 8)
    .add(pod('shop/web-1', { node: 'worker-1' }), budget('shop/web', { needs: 1, of: 1 }));
  const { verdict, all } = await whileThrowing(poolPaused, () => judge(cluster));
  expect(verdict).toBe('stuck');
  expect(all).toMatchObject([
    { rule: 'drain-blocked-by-budget' },
    { rule: 'check-failed', title: 'The check pool-paused failed', evidence: ['Error: boom'] },
  ]);
});

it('does not call an update progressing, or a cluster ready, when a check failed', async () => {
  expect((await whileThrowing(poolPaused, () => judge(atWorkers(1)))).verdict).toBe('unknown');
  expect(await whileThrowing(overrides, () => preflight(idle()))).toMatchObject({
    rules: ['check-failed'],
    unchecked: ['next-overrides-set'],
  });
});

it('loses only one subject to a malformed object', async () => {
  const broken = pod('shop/web-1', { node: 'worker-1', metadata: { ownerReferences: 7 } });
  const cluster = atWorkers(30)
    .draining('worker-1', 8)
    .add(broken)
    .failed('worker-2', 'content mismatch for file "/etc/hosts"', 20);
  const { problems, notes } = await judge(cluster);
  expect(problems).toEqual(['node-file-changed']);
  expect(notes).toEqual(['evidence-missing', 'check-failed']);
});
