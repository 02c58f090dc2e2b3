import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { hosted } from '../testing/hosted-clusters';
import { containing, preflight } from '../testing/judge';
import { ago } from '../testing/objects';

const joining = (minutes: number) =>
  idle()
    .down('worker-1', minutes)
    .edit('Node', 'worker-1', ({ metadata }) =>
      Object.assign(metadata, { annotations: {}, creationTimestamp: ago(minutes) }),
    );

it('warns of a cordon that would halt the pool', async () => {
  expect(await preflight(idle().cordoned('worker-1'))).toMatchObject({
    state: 'blocked',
    rules: ['next-pool-without-room'],
    chain: ['Node/worker-1', 'MachineConfigPool/worker'],
    commands: expect.arrayContaining(['oc adm uncordon worker-1']),
  });
});

it.each([
  ['cordoned', idle().cordoned('worker-1'), 'blocked'],
  ['down for long', idle().down('worker-1', 60), 'blocked'],
  ['down for a moment', idle().down('worker-1', 2), 'blocked'],
  ['down in a paused pool', idle().down('worker-1', 60).poolSpec('worker', { paused: true }), 'blocked'],
  ['down and failed', idle().down('worker-1', 60).annotate('worker-1', { state: 'Degraded' }), 'blocked'],
  ['still joining', joining(5), 'ready'],
  ['never joined', joining(60), 'blocked'],
  ['cordoned in a paused pool', idle().cordoned('worker-1').poolSpec('worker', { paused: true }), 'ready'],
])('judges a node that is %s, though the pool has room for another', async (_, cluster, state) => {
  const found = await preflight(cluster.poolSpec('worker', { maxUnavailable: 2 }));
  expect(found).toMatchObject({ state, rules: expect.arrayContaining(['next-pool-without-room']) });
});

it('lets a new worker join beside others that are up, and no control plane node', async () => {
  const young = (cluster, ...names: string[]) =>
    names.reduce(
      (changed, name) =>
        changed.down(name, 1).edit('Node', name, ({ metadata }) => (metadata.creationTimestamp = ago(1))),
      cluster,
    );
  const stateOf = async (cluster) => (await preflight(cluster)).state;
  expect(await stateOf(young(idle(), 'worker-1'))).toBe('ready');
  expect(await stateOf(young(idle(), 'master-1'))).toBe('blocked');
  expect(await stateOf(young(hosted(idle()), 'worker-1'))).toBe('ready');
  expect(await stateOf(young(hosted(idle()), 'worker-0', 'worker-1', 'worker-2'))).toBe('blocked');
});

it('waives a worker that is down, and never a control plane node', async () => {
  const accepted = ['next-pool-without-room'];
  expect((await preflight(idle().down('worker-1', 8), { accepted })).state).toBe('ready');
  expect((await preflight(idle().down('master-1', 8), { accepted })).state).toBe('blocked');
});

it('needs the nodes of a hosted cluster to be there, and up', async () => {
  expect((await preflight(hosted(idle()))).state).toBe('ready');
  expect(await preflight(hosted(idle().down('worker-1', 2)))).toMatchObject({
    state: 'blocked',
    chain: ['Node/worker-1'],
  });
  expect(await preflight(hosted(idle({ workers: 0 })))).toMatchObject({
    state: 'blocked',
    title: containing('NodePool'),
  });
});

it('does not pass while a pool counts other nodes than the list has', async () => {
  expect((await preflight(idle().remove('Node', 'worker-1'))).unchecked).toContain('next-pool-without-room');
  expect((await preflight(idle().addNode('worker-9'))).unchecked).toContain('next-pool-degraded');
});

it('finds a Max unavailable that the controller cannot parse', async () => {
  expect(await preflight(idle().poolSpec('worker', { maxUnavailable: '2' }))).toMatchObject({
    state: 'blocked',
    commands: [expect.stringContaining('{"maxUnavailable":2}')],
  });
});
