import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { readiness } from '../testing/judge';

it('warns of a cordon that would halt the pool', async () => {
  expect(await readiness(idle().cordoned('worker-1'))).toMatchObject({
    state: 'not-ready',
    rules: ['next-pool-without-room'],
    chain: ['Node/worker-1', 'MachineConfigPool/worker'],
    commands: expect.arrayContaining(['oc adm uncordon worker-1']),
  });
});

it('only notes a node that leaves some room', async () => {
  expect(
    await readiness(idle().down('worker-1', 60).poolSpec('worker', { maxUnavailable: 2 })),
  ).toMatchObject({
    state: 'ready',
    title: 'Pool worker would be slowed by node worker-1',
    disruptive: [],
  });
});
