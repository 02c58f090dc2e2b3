import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { budget, condition, drainError, object, pod } from '../../../assessment/testing/objects';

const hosting = (minutes: number, evictionStrategy: string | undefined, migratable: 'True' | 'False') =>
  atWorkers(minutes + 1)
    .draining('worker-1', minutes)
    .add(
      pod('vms/virt-launcher-db-x2k4q', { node: 'worker-1', owner: 'VirtualMachineInstance/db' }),
      object('VirtualMachineInstance', 'vms/db', {
        spec: { evictionStrategy },
        status: {
          conditions: [condition(`LiveMigratable=${migratable}`, { reason: 'DisksNotLiveMigratable' })],
        },
      }),
    );

it('names the machine that must migrate and cannot, with no budget in sight', async () => {
  expect(await judge(hosting(3, 'LiveMigrate', 'False'))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-blocked-by-virtual-machine'],
    chain: ['Node/worker-1', 'Pod/virt-launcher-db-x2k4q', 'VirtualMachineInstance/db'],
    evidence: [containing('DisksNotLiveMigratable')],
  });
});

it("infers the cluster's default strategy from an eviction that does not happen", async () => {
  expect(await judge(hosting(2, undefined, 'False'))).toMatchObject(CALM);
  expect((await judge(hosting(5, undefined, 'False'))).problems).toEqual([
    'drain-blocked-by-virtual-machine',
  ]);
});

it('goes by the drain error where machines may not be read', async () => {
  const refusal = 'admission webhook "kubevirt.io" denied the request: VMI db is not live-migratable';
  const cluster = hosting(12, 'LiveMigrate', 'False')
    .without('VirtualMachineInstance')
    .add(drainError('worker-1', 'vms/virt-launcher-db-x2k4q', refusal));
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-virtual-machine']);
});

it("is calm during a migration, despite KubeVirt's budget and webhook", async () => {
  const cluster = hosting(20, 'LiveMigrate', 'True').add(
    budget('vms/kubevirt-disruption-budget-abcde', { needs: 1, of: 1, app: 'virt' }),
    drainError(
      'worker-1',
      'vms/virt-launcher-db-x2k4q',
      'admission webhook "kubevirt.io" denied: Evacuation in progress',
    ),
  );
  expect(await judge(cluster)).toMatchObject(CALM);
});

it('is calm for a machine that may be stopped', async () => {
  expect(await judge(hosting(6, 'LiveMigrateIfPossible', 'False'))).toMatchObject(CALM);
});
