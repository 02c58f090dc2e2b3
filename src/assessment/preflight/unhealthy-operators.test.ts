import { expect, it } from 'vitest';
import { idle } from '../testing/clusters';
import { preflight } from '../testing/judge';

it.each([
  ['Degraded=True', 'is degraded'],
  ['Available=False', 'is not available'],
  ['Degraded=Unknown', 'reports an unknown status'],
])('stops any update at an operator with %s', async (state, words) => {
  expect(await preflight(idle().operatorSays('dns', state))).toMatchObject({
    state: 'blocked',
    rules: ['next-operator-unhealthy'],
    title: `Cluster Operator dns ${words}`,
  });
});
