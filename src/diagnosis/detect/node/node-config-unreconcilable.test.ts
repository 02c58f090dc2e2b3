import { expect, it } from 'vitest';
import { atMasters } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

it('is one finding for a MachineConfig that fails in two pools', async () => {
  const reason = (pool: string) =>
    `can't reconcile config rendered-${pool}-old with rendered-${pool}-new: ignition disks section contains changes`;
  const cluster = atMasters(20)
    .failed('master-0', reason('master'), 15)
    .failed('worker-0', reason('worker'), 15);
  expect(await judge(cluster.annotate('master-0', { state: 'Unreconcilable' }))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-config-unreconcilable'],
    chain: ['Node/master-0', 'Node/worker-0'],
    detail: containing('disks section'),
    commands: expect.arrayContaining([containing('get machineconfigs')]),
  });
});
