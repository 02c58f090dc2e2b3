import { expect, it } from 'vitest';
import { containing } from '../../assessment/testing/judge';
import { nodeFailureIn } from './nodes';

const IMAGE = 'example.com:5000/os/content@sha256:abc123';

it.each([
  ['failed to uncordon node: a after 10 minutes', 'uncordon', undefined],
  [`unexpected on-disk state validating against r: expected target osImageURL "${IMAGE}"`, 'wrong-os', IMAGE],
  ['mode mismatch for file: "/etc/a.conf"; expected: -rw-------', 'file-changed', '/etc/a.conf'],
  ['unexpected on-disk state validating against r: could not stat file "/etc/a"', 'file-changed', '/etc/a'],
  [
    `error running rpm-ostree rebase ostree-unverified-registry:${IMAGE}: timeout`,
    'os-update',
    containing(IMAGE),
  ],
  [`failed to run command podman pull ${IMAGE}`, 'os-update', IMAGE],
  ["can't reconcile config a with b", 'unreconcilable', undefined],
  ['reboot command failed', 'reboot', undefined],
  ['', 'other', undefined],
])('reads: %s', (reason, type, subject) => {
  expect(nodeFailureIn(reason)).toMatchObject({ type, subject });
});

it('gives one cause to reasons that differ only in the node and in numbers', () => {
  const cause = (reason: string, node: string) => nodeFailureIn(reason, node).cause;
  expect(cause('alpha cannot reach 10.0.0.1', 'alpha')).toBe(cause('beta cannot reach 10.0.0.2', 'beta'));
  expect(cause('alpha cannot reach 10.0.0.1', 'alpha')).not.toBe(cause('alpha has no disk', 'alpha'));
});
