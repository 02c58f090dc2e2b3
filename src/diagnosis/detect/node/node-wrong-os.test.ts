import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

it('names the image, and is not taken for a changed file', async () => {
  const reason =
    'unexpected on-disk state validating against rendered-worker-new: expected target osImageURL "example.com/os@sha256:abc", have "example.com/os@sha256:def"';
  expect(await judge(atWorkers(20).applying('worker-1', 19).failed('worker-1', reason, 15))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-wrong-os'],
    detail: containing('example.com/os@sha256:abc'),
    commands: expect.arrayContaining([containing('ostree-finalize-staged')]),
    disruptive: [containing('machine-config-daemon-force')],
  });
});

it('follows the root cause that the daemon found', async () => {
  const reason = (cause: string) => `expected target osImageURL "a", have "b"; possible root cause: ${cause}`;
  const failed = (cause: string) => judge(atWorkers(20).failed('worker-1', reason(cause), 15));
  expect((await failed('Installing kernel: No space left on device')).commands).toContainEqual(
    containing('/boot'),
  );
  expect((await failed('the moon is full')).detail).toContain('the moon is full');
});
