import { expect, it } from 'vitest';
import { atMasters, atOperator } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

it('is stuck, and folds what machine-config says of it', async () => {
  const cluster = atMasters(100)
    .poolSpec('master', { paused: true })
    .operatorSays('machine-config', 'Degraded=True', { minutes: 60, reason: 'RequiredPoolsFailed' });
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['control-plane-paused'],
    chain: ['MachineConfigPool/master'],
    disruptive: [`oc patch machineconfigpool/master --type=merge --patch '{"spec":{"paused":false}}'`],
  });
});

it('only warns before the update gets there', async () => {
  expect(await judge(atOperator('etcd', 5).poolSpec('master', { paused: true }))).toMatchObject({
    verdict: 'progressing',
    problems: ['control-plane-paused'],
  });
});

it('is calm when the last node has already begun', async () => {
  const cluster = atMasters(25).done('master-0', 15).done('master-1', 6).rebooting('master-2', 2);
  expect(await judge(cluster.poolSpec('master', { paused: true }))).toMatchObject(CALM);
});
