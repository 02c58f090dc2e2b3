import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { readiness } from '../testing/judge';

it('warns of a cordon that would halt the pool', async () => {
  expect(await readiness(idle().cordoned('worker-1'))).toMatchObject({
    state: 'blocked',
    rules: ['next-pool-without-room'],
    chain: ['Node/worker-1', 'MachineConfigPool/worker'],
    commands: expect.arrayContaining(['oc adm uncordon worker-1']),
  });
});

it.each([
  ['cordoned', idle().cordoned('worker-1'), 'blocked'],
  ['down for long', idle().down('worker-1', 60), 'blocked'],
  ['down for a moment', idle().down('worker-1', 2), 'ready'],
  ['cordoned in a paused pool', idle().cordoned('worker-1').poolSpec('worker', { paused: true }), 'ready'],
])('judges a node that is %s, though the pool has room for another', async (_, cluster, state) => {
  const found = await readiness(cluster.poolSpec('worker', { maxUnavailable: 2 }));
  expect(found).toMatchObject({ state, rules: expect.arrayContaining(['next-pool-without-room']) });
});

it('finds a Max unavailable that the controller cannot parse', async () => {
  expect(await readiness(idle().poolSpec('worker', { maxUnavailable: '2' }))).toMatchObject({
    state: 'blocked',
    commands: [expect.stringContaining('{"maxUnavailable":2}')],
  });
});
