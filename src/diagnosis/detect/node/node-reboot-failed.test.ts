import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

it("sends the admin to the host's journal", async () => {
  const cluster = atWorkers(20)
    .applying('worker-1', 19)
    .failed('worker-1', 'reboot command failed, something is seriously wrong', 15);
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['node-reboot-failed'],
    chain: ['Node/worker-1'],
    commands: expect.arrayContaining([containing('chroot /host journalctl')]),
  });
});
