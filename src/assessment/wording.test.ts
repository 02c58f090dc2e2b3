import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { rangeText, shortKernel, shortOs, versionsText } from './wording';

it.each([
  ['Red Hat Enterprise Linux CoreOS 9.6.20251027-0 (Plow)', 'RHCOS 9.6.20251027-0'],
  ['Windows Server 2022 Datacenter', 'Windows Server 2022 Datacenter'],
  [undefined, undefined],
])('shortens the OS %s', (osImage, short) => expect(shortOs(osImage)).toBe(short));

it.each([
  ['5.14.0-570.66.1.el9_6.x86_64', '5.14.0-570.66.1'],
  ['5.14.0-570.66.1.el9_6.aarch64+64k', '5.14.0-570.66.1+64k'],
  ['4.18.0-305.el8.ppc64le', '4.18.0-305'],
  ['10.0.20348.2700', '10.0.20348.2700'],
])('shortens the kernel %s', (version, short) => expect(shortKernel(version)).toBe(short));

it.each([
  [2, 2, 2, 'about 2 minutes'],
  [2, 2, 3, 'about 2 minutes'],
  [17, 26, 42, 'about 25 minutes (17 to 40)'],
])('words %i, %i and %i minutes left as "%s"', (minMinutes, likelyMinutes, maxMinutes, text) =>
  expect(rangeText({ minMinutes, likelyMinutes, maxMinutes }, english)).toBe(text),
);

it.each([
  ['4.20.8', '4.20.11', '4.20.8 → 4.20.11'],
  ['4.20.8', '4.20.8', '4.20.8'],
  ['4.20.8', `quay.io/release@sha256:${'ab'.repeat(32)}`, '4.20.8 → sha256:abababababab…'],
])('words the change from %s to %s', (from, to, text) => expect(versionsText(from, to)).toBe(text));
