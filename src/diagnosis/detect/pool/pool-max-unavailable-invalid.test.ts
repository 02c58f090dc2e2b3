import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

it('sets a quoted number as a number', async () => {
  expect(await judge(atWorkers(3).poolSpec('worker', { maxUnavailable: '2' }))).toMatchObject({
    verdict: 'stuck',
    problems: ['pool-max-unavailable-invalid'],
    disruptive: [`oc patch machineconfigpool/worker --type=merge --patch '{"spec":{"maxUnavailable":2}}'`],
  });
});

it('only warns before the update gets there', async () => {
  expect(await judge(atOperator('dns', 1).poolSpec('worker', { maxUnavailable: 'two' }))).toMatchObject({
    verdict: 'progressing',
    problems: ['pool-max-unavailable-invalid'],
  });
});

it('only warns in the first minutes, while the control plane rolls', async () => {
  const rolling = (minutes) =>
    atMasters(minutes)
      .rebooting('master-0', 1)
      .addNode('worker-9')
      .poolSpec('worker', { maxUnavailable: '2' })
      .poolSays('worker', 'Updating=True', { minutes });
  expect((await judge(rolling(2))).verdict).toBe('progressing');
  expect((await judge(rolling(8))).verdict).toBe('stuck');
});

it.each([2, '50%'])('accepts %s', async (maxUnavailable) => {
  expect(await judge(atWorkers(3).poolSpec('worker', { maxUnavailable }))).toMatchObject(CALM);
});
