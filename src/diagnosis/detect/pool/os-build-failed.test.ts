import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { condition, object } from '../../../assessment/testing/objects';

const failedBuild = (config: string) =>
  atWorkers(10).add(
    object('MachineOSConfig', 'worker', { spec: { machineConfigPool: { name: 'worker' } } }),
    object('MachineOSBuild', 'layered-1', {
      spec: { machineOSConfig: { name: 'worker' }, machineConfig: { name: config } },
      status: { conditions: [condition('Failed=True', { minutes: 5, message: 'no such package' })] },
    }),
  );

it('names the build, and how to build again', async () => {
  expect(
    await judge(failedBuild('rendered-worker-new').poolSays('worker', 'Degraded=True', { minutes: 5 })),
  ).toMatchObject({
    verdict: 'stuck',
    problems: ['os-build-failed'],
    chain: ['MachineConfigPool/worker', 'MachineOSBuild/layered-1'],
    commands: expect.arrayContaining([
      'oc annotate machineosconfig/worker machineconfiguration.openshift.io/rebuild=',
    ]),
    evidence: [containing('no such package')],
  });
});

it('ignores the failed build of an earlier config', async () => {
  expect(await judge(failedBuild('rendered-worker-old'))).toMatchObject(CALM);
});

it("goes by the pool's words where builds cannot be read", async () => {
  const message = 'Pool update stopped due to OS image build failure (mosb: layered-1)';
  const cluster = atWorkers(10).poolSays('worker', 'Updating=False', { minutes: 5, message });
  expect((await judge(cluster)).problems).toEqual(['os-build-failed']);
});
