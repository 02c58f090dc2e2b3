import { expect, it } from 'vitest';
import { atMasters, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { machineConfigPod, pod } from '../../../assessment/testing/objects';

const crashing = (minutes: number) =>
  machineConfigPod('daemon', { node: 'master-1', state: 'crash-loop', minutes });

it("names the daemon's pod once, though it is also an operand of machine-config", async () => {
  const cluster = atMasters(40)
    .picked('master-1')
    .operatorSays('machine-config', 'Degraded=True', { minutes: 30 })
    .add(crashing(40));
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['node-daemon-down'],
    chain: ['Node/master-1', 'Pod/machine-config-daemon-x2k4q'],
    commands: [
      containing('--previous'),
      containing('delete pod/machine-config-daemon'),
      'oc adm must-gather',
    ],
  });
});

it('sees that a picked node has no daemon at all', async () => {
  const cluster = atWorkers(16)
    .picked('worker-1')
    .add(pod('shop/web-1', { node: 'worker-1' }));
  expect(await judge(cluster)).toMatchObject({
    problems: ['node-daemon-down'],
    detail: containing('no such pod'),
  });
});

it('gives the daemon time after a reboot', async () => {
  const cluster = atMasters(20).applying('master-1', 18).nodeSays('master-1', 'Ready=True', { minutes: 1 });
  expect(await judge(cluster.add(crashing(15)))).toMatchObject(CALM);
});

it('does not take pods that cannot be read for a missing daemon', async () => {
  expect(await judge(atWorkers(16).picked('worker-1').without('Pod'))).toMatchObject({
    verdict: 'unknown',
    problems: [],
  });
});
