import { expect, it } from 'vitest';
import { maxUnavailableNodes, poolOf } from './pool-membership';

const pools = [
  ...['worker', 'master', 'infra', 'gpu'].map((name) => ({
    metadata: { name },
    spec: { nodeSelector: { matchLabels: { [name]: '' } } },
  })),
  { metadata: { name: 'empty' }, spec: { nodeSelector: {} } },
];

const node = (roles: string[], os = 'linux') => ({
  metadata: {
    name: 'a',
    labels: { ...Object.fromEntries(roles.map((role) => [role, ''])), 'kubernetes.io/os': os },
  },
});

it.each([
  [['worker'], 'worker'],
  [['worker', 'infra'], 'infra'],
  [['worker', 'master'], 'master'],
  [['master', 'infra'], 'master'],
  [['master', 'infra', 'gpu'], undefined],
  [[], undefined],
])('puts a node with roles %j in pool %s', (roles, pool) => {
  for (const order of [pools, [...pools].reverse()])
    expect(poolOf(node(roles), order)?.metadata.name).toBe(pool);
});

it('puts a Windows worker in no pool', () => {
  expect(poolOf(node(['worker'], 'windows'), pools)).toBeUndefined();
});

it.each([
  [undefined, 1],
  [0, 1],
  [3, 3],
  ['10%', 2],
  ['1%', 1],
  ['many', 1],
])('reads maxUnavailable %s of 29 nodes as %i', (maxUnavailable, expected) => {
  expect(maxUnavailableNodes({ metadata: { name: 'worker' }, spec: { maxUnavailable } }, 29)).toBe(expected);
});
