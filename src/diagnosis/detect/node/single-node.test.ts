import { expect, it } from 'vitest';
import { idle } from '../../../assessment/testing/clusters';
import { containing, preflight } from '../../../assessment/testing/judge';
import { object } from '../../../assessment/testing/objects';

it('says that everything on a single node goes down, and names its virtual machines', async () => {
  const cluster = idle()
    .edit('Infrastructure', 'cluster', ({ status }) => (status!.controlPlaneTopology = 'SingleReplica'))
    .add(object('VirtualMachineInstance', 'shop/ledger', { status: { phase: 'Running' } }));
  expect(await preflight(cluster)).toMatchObject({
    state: 'ready',
    rules: ['next-single-node'],
    detail: containing('shop/ledger'),
  });
});
