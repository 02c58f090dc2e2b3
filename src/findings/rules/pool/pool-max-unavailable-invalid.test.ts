import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../testing/clusters';
import { CALM, judge } from '../../testing/judge';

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

it.each([2, '50%'])('accepts %s', async (maxUnavailable) => {
  expect(await judge(atWorkers(3).poolSpec('worker', { maxUnavailable }))).toMatchObject(CALM);
});
