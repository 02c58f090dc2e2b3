import { expect, it } from 'vitest';
import { awaitedOperators, namesIn, nodesCalledNotReady } from './operators';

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

it.each([
  ['worker-20 is down', false],
  ['cannot apply rendered-worker-2f3a', false],
  ['cannot apply rendered-worker-2', false],
  ['infra-worker-2 is down', false],
  ['worker-20 and "worker-2"', true],
  ['it waits for node/worker-2.', true],
  ['pod installer-7-retry-1-worker-2 failed', true],
])('tells whether "%s" names worker-2', (message, isNamed) => {
  expect(namesIn(message).has('worker-2')).toBe(isNamed);
});
