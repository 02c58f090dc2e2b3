import { expect, it } from 'vitest';
import { proxyFor } from './proxy-for';

const PROXY = 'http://proxy.invalid:3128';

it.each([
  ['api.a.invalid', '', PROXY],
  ['api.a.invalid', 'b.invalid, pi.a.invalid,10.0.0.0/99', PROXY],
  ['api.a.invalid', 'b.invalid, .A.invalid', undefined],
  ['api.a.invalid', 'api.a.invalid:6443', undefined],
  ['api.a.invalid', '*', undefined],
  ['192.0.2.7', '192.0.2.0/24', undefined],
  ['192.0.2.7', '192.0.2.128/25,10.0.0.0/99', PROXY],
  ['127.0.0.1', '', undefined],
  ['[::1]', '', undefined],
])('for %s with NO_PROXY=%s is %s', (host, NO_PROXY, proxy) => {
  expect(proxyFor(`https://${host}:6443`, { HTTPS_PROXY: PROXY, NO_PROXY })).toBe(proxy);
});

it('takes the lower-case name and a bare address, and has no default', () => {
  expect(proxyFor('https://a.invalid', { https_proxy: 'proxy.invalid:3128' })).toBe(PROXY);
  expect(proxyFor('https://a.invalid', {})).toBeUndefined();
});
