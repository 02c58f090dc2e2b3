import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

it("sends the admin to the controller's log", async () => {
  const cluster = atWorkers(30)
    .applying('worker-1', 29)
    .failed('worker-1', 'failed to uncordon node: worker-1 after 10 minutes', 15);
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['node-uncordon-failed'],
    chain: ['Node/worker-1'],
    commands: expect.arrayContaining([containing('logs deployment/machine-config-controller')]),
  });
});
