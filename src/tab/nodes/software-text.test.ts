import { expect, it } from 'vitest';
import { shortKernel, shortOs } from './software-text';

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
