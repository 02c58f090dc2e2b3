import { expect, it } from 'vitest';
import { atWorkers } from '../../testing/clusters';
import { containing, judge } from '../../testing/judge';

it('names the image, and is not taken for a changed file', async () => {
  const reason =
    'unexpected on-disk state validating against rendered-worker-new: expected target osImageURL "example.com/os@sha256:abc", have "example.com/os@sha256:def"';
  expect(await judge(atWorkers(20).applying('worker-1', 19).failed('worker-1', reason, 15))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-wrong-os'],
    detail: containing('example.com/os@sha256:abc'),
    commands: expect.arrayContaining([containing('ostree-finalize-staged')]),
    disruptive: [],
  });
});

it('quotes the root cause that the daemon found', async () => {
  const reason = 'expected target osImageURL "a", have "b"; possible root cause: No space left on device';
  expect((await judge(atWorkers(20).failed('worker-1', reason, 15))).detail).toContain('No space left');
});
