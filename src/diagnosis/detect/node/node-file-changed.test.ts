import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

const changed = (file: string) =>
  `unexpected on-disk state validating against rendered-worker-old: content mismatch for file "${file}"`;

it('names the file, and marks the last resort as disruptive', async () => {
  expect(await judge(atWorkers(20).failed('worker-1', changed('/etc/chrony.conf'), 15))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-file-changed'],
    detail: containing('/etc/chrony.conf'),
    disruptive: ['oc debug node/worker-1 -- chroot /host touch /run/machine-config-daemon-force'],
  });
});

it('has one finding for each file', async () => {
  const cluster = atWorkers(20)
    .failed('worker-0', changed('/etc/hosts'), 15)
    .failed('worker-1', changed('/etc/chrony.conf'), 15)
    .failed('worker-2', changed('/etc/hosts'), 15);
  expect((await judge(cluster)).all.map(({ chain }) => chain)).toEqual([
    ['Node/worker-0', 'Node/worker-2'],
    ['Node/worker-1'],
  ]);
});

it('quotes a hostile path', async () => {
  const { commands } = await judge(atWorkers(20).failed('worker-1', changed('/etc/$(reboot)'), 15));
  expect(commands).toContain("oc debug node/worker-1 -- chroot /host ls -l '/etc/$(reboot)'");
});
