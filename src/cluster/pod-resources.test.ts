import { expect, it } from 'vitest';
import { parseQuantity, quotaUsage, requestsOf } from './pod-resources';

it.each([
  ['100m', 100],
  ['0.1', 100],
  ['2', 2000],
  ['1e3', 1e6],
  ['1k', 1e6],
  ['1Ki', 1024_000],
  ['1.5Gi', 1.5 * 2 ** 30 * 1000],
  ['2G', 2e12],
  ['lots', 0],
])('reads %s as %d thousandths', (text, amount) => {
  expect(parseQuantity(text)).toBe(amount);
});

const container = (cpu, more) => ({ resources: { requests: { cpu }, limits: { cpu: '2' } }, ...more });

it('adds up containers and sidecars, unless an init container needs more', () => {
  const containers = [container('100m'), container('200m')];
  const sidecar = container('50m', { restartPolicy: 'Always' });
  expect(requestsOf({ spec: { containers, initContainers: [sidecar, container('300m')] } }).cpu).toBe(350);
  expect(requestsOf({ spec: { containers, initContainers: [container('1')] } }).cpu).toBe(1000);
});

it("goes by a quota's own names", () => {
  const pod = { spec: { containers: [container('100m')] } };
  const keys = ['cpu', 'requests.cpu', 'limits.cpu', 'count/pods', 'services'];
  expect(keys.map((key) => quotaUsage(pod, key))).toEqual([100, 100, 2000, 1000, 0]);
});
