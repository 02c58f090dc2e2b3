import { expect, it } from 'vitest';
import { atMasters, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { machineConfigPod } from '../../../assessment/testing/objects';

const controller = (minutes: number) =>
  machineConfigPod('controller', { node: 'master-0', state: 'crash-loop', minutes });

it('explains a node that nothing uncordons', async () => {
  const cluster = atWorkers(60)
    .applying('worker-1', 55)
    .failed('worker-1', 'failed to uncordon node: worker-1 after 10 minutes', 30)
    .add(controller(50));
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['pool-controller-down'],
    chain: ['ClusterOperator/machine-config', 'Pod/machine-config-controller-x2k4q'],
    symptoms: expect.arrayContaining(['node-uncordon-failed']),
  });
});

it('names the pod once while machine-config is still updating', async () => {
  expect((await judge(atMasters(100).callsOverdue('machine-config').add(controller(99)))).problems).toEqual([
    'pool-controller-down',
  ]);
});

it('is calm while the controller restarts', async () => {
  expect(await judge(atWorkers(10).add(controller(1)))).toMatchObject(CALM);
});

it('is found behind a node that is back from its reboot', async () => {
  const cluster = atWorkers(30).rebooting('worker-1', 20).nodeSays('worker-1', 'Ready=True', { minutes: 15 });
  expect((await judge(cluster.add(controller(20)))).problems).toEqual(['pool-controller-down']);
});

it('gives the last words of the controller', async () => {
  const crashing = controller(50);
  crashing.status!.containerStatuses![0]!.lastState = {
    terminated: { exitCode: 1, message: 'the moon is full' },
  };
  expect((await judge(atWorkers(60).add(crashing))).detail).toContain('the moon is full');
});
