import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { condition, object, pod } from '../../../assessment/testing/objects';

const launcher = (name, options) =>
  pod(`vms/${name}`, {
    owner: 'VirtualMachineInstance/erp',
    labels: { 'kubevirt.io': 'virt-launcher' },
    ...options,
  });
const failed = (name, minutes) =>
  object(
    'VirtualMachineInstanceMigration',
    `vms/${name}`,
    { spec: { vmiName: 'erp' }, status: { phase: 'Failed' } },
    minutes,
  );
const migrating = () =>
  atWorkers(26)
    .draining('worker-1', 25)
    .add(
      launcher('virt-launcher-erp-a', { node: 'worker-1' }),
      object('VirtualMachineInstance', 'vms/erp', {
        spec: { evictionStrategy: 'LiveMigrate' },
        status: { conditions: [condition('LiveMigratable=True')] },
      }),
    );
const pending = (minutes) => launcher('virt-launcher-erp-b', { state: 'unschedulable', minutes });

it('follows a migration to the target pod that no node fits, though that pod is replaced', async () => {
  expect(await judge(migrating().add(pending(2), failed('first', 24)))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-waits-for-migration'],
    chain: [
      'Node/worker-1',
      'Pod/virt-launcher-erp-a',
      'VirtualMachineInstance/erp',
      'Pod/virt-launcher-erp-b',
    ],
    detail: containing('Insufficient cpu'),
  });
});

it('names migrations that keep failing', async () => {
  expect((await judge(migrating().add(failed('first', 24), failed('second', 12)))).commands).toEqual([
    'oc -n vms describe virtualmachineinstancemigration/second',
  ]);
});

it('lets a young target, one failure, and the failures of earlier days pass', async () => {
  expect(await judge(migrating().add(pending(2)))).toMatchObject(CALM);
  expect(
    await judge(migrating().add(failed('first', 24), failed('old', 900), failed('older', 999))),
  ).toMatchObject(CALM);
});
