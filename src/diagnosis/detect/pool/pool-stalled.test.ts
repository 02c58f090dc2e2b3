import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

it('is slow when no node has started for long', async () => {
  expect(await judge(atWorkers(50))).toMatchObject({
    verdict: 'slow',
    problems: ['pool-stalled'],
    chain: ['MachineConfigPool/worker'],
  });
});

it('names a node whose step nothing dates', async () => {
  const { chain } = await judge(atWorkers(55).applying('worker-1'));
  expect(chain).toEqual(['MachineConfigPool/worker', 'Node/worker-1']);
});

it('is calm while nodes keep finishing', async () => {
  expect(await judge(atWorkers(300).done('worker-0', 4).draining('worker-1'))).toMatchObject(CALM);
});
