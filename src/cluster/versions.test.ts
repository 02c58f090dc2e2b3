import { expect, it } from 'vitest';
import { compareVersions, kubernetesMinorOf, versionJump } from './versions';

it.each([
  ['4.20.8', 33],
  ['4.23', 36],
  ['5.0.1', 36],
  ['5.1.0-ec.2', 37],
  ['v1.33.6+abc', 33],
  ['example.com/release:4.20.8', undefined],
])('%s has Kubernetes minor %s', (version, minor) => {
  expect(kubernetesMinorOf(version)).toBe(minor);
});

it('orders versions by number, and pre-releases first', () => {
  const ordered = ['4.9.2', '4.9.10', '4.10.0-ec.2', '4.10.0-ec.10', '4.10.0-rc.0', '4.10.0', '5.0.0'];
  expect([...ordered].reverse().sort((a, b) => compareVersions(a, b)!)).toEqual(ordered);
});

it.each([
  ['4.20.8', '4.21.0', undefined],
  ['4.20.8', '4.20.7', 'older'],
  ['4.20.8', '4.22.0', 'skips-minor'],
  ['4.22.3', '5.0.0', undefined],
  ['4.23.3', '5.1.0', undefined],
  ['4.22.3', '5.1.0', 'skips-minor'],
  ['4.22.3', '', undefined],
])('from %s to %s is %s', (from, to, jump) => {
  expect(versionJump(from, to)).toBe(jump);
});
