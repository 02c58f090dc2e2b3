import { expect, it } from 'vitest';
import { awaitedOperators, mentions, nodesCalledNotReady } from './progress';

it.each([
  ['Working towards 4.20.1: 5 of 9 done (55% complete), waiting on dns, network', ['dns', 'network']],
  ['Working towards 4.20.1: 12% complete, waiting up to 40 minutes on etcd', ['etcd']],
  [
    'waiting on dns, olm over 30 minutes and machine-config over 90 minutes which is longer than expected',
    ['dns', 'olm', 'machine-config'],
  ],
  ['Unable to apply 4.20.1: wait has exceeded 40 minutes for these operators: console', ['console']],
  ['Cluster version is 4.20.1', []],
  [undefined, []],
])('finds the awaited operators in: %s', (message, operators) => {
  expect(awaitedOperators(message)).toEqual(operators);
});

it('finds the nodes that an operator calls not ready', () => {
  expect(
    nodesCalledNotReady('not ready: node "a.internal" not ready since noon, node "b" not ready'),
  ).toEqual(['a.internal', 'b']);
});

it('finds only a whole name', () => {
  expect(mentions('worker-10 is down', 'worker-1')).toBe(false);
  expect(mentions('worker-10 and "worker-1"', 'worker-1')).toBe(true);
  expect(mentions('anything', '')).toBe(false);
});
