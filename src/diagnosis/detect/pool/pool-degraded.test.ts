import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

const degraded = (minutes: number) =>
  atWorkers(minutes + 1).poolSays('worker', 'PinnedImageSetsDegraded=True', {
    minutes,
    message: 'no space left',
  });

it("shows what no other rule explains in the pool's own words", async () => {
  expect(await judge(degraded(15))).toMatchObject({
    verdict: 'stuck',
    problems: ['pool-degraded'],
    chain: ['MachineConfigPool/worker'],
    detail: 'The message is: no space left',
  });
});

it('is calm for a moment', async () => {
  expect(await judge(degraded(1))).toMatchObject(CALM);
});
