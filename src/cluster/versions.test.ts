import { expect, it } from 'vitest';
import { compareVersions, kubernetesMinorOf, releaseImageIn, targetIn, versionJump } from './versions';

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

const DIGEST = `@sha256:${'ab'.repeat(32)}`;

it.each([
  [`quay.io/ocp/release${DIGEST}`, { version: undefined }],
  [`10.0.0.1:5000/ocp/release${DIGEST}`, { version: undefined }],
  [`mirror.example.com:8443/release:4.21.3${DIGEST}`, { version: '4.21.3' }],
  ['quay.io/ocp/release:4.21.3-x86_64', { version: '4.21.3' }],
  ['quay.io/ocp/release:4.22.0-rc.1-multi', { version: '4.22.0-rc.1' }],
  ['quay.io/ocp/release:latest', undefined],
  ['quay.io/ocp/release@sha256:abc', undefined],
  [`quay.io/ocp/$(id)${DIGEST}`, undefined],
  [DIGEST, undefined],
  ['4.21.3', undefined],
])('reads %s as the release image %j', (text, image) => {
  expect(releaseImageIn(text)).toEqual(image);
});

it.each([
  [' v4.21.3 ', '4.21.3'],
  ['v4.22', '4.22'],
  ['4.022', undefined],
  ['4', undefined],
  ['4.22.', undefined],
  [` quay.io/ocp/release${DIGEST}\n`, `quay.io/ocp/release${DIGEST}`],
])('takes %j as the target %s', (text, target) => {
  expect(targetIn(text)).toBe(target);
});
