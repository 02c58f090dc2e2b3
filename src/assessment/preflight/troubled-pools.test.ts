import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';

it('names a degraded pool and its failed node', async () => {
  const cluster = idle()
    .failed('worker-1', 'content mismatch', 60)
    .annotate('worker-1', { desiredConfig: 'rendered-worker-old' });
  expect(await preflight(cluster)).toMatchObject({
    state: 'blocked',
    rules: ['next-pool-degraded'],
    chain: ['MachineConfigPool/worker', 'Node/worker-1'],
  });
});

it.each([
  ['master', 'blocked'],
  ['worker', 'ready'],
])('with pool %s paused the cluster is %s', async (pool, state) => {
  expect(await preflight(idle().poolSpec(pool, { paused: true }))).toMatchObject({
    state,
    rules: ['next-pool-paused'],
  });
});
