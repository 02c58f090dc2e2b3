import { expect, it } from 'vitest';
import { consolePath, logPath, webAddress } from './console-paths';

it.each([
  ['Node', undefined, '/k8s/cluster/nodes/a'],
  ['Namespace', undefined, '/k8s/cluster/namespaces/a'],
  ['ClusterOperator', undefined, '/k8s/cluster/config.openshift.io~v1~ClusterOperator/a'],
  ['Deployment', 'b', '/k8s/ns/b/deployments/a'],
  ['PodDisruptionBudget', 'b', '/k8s/ns/b/policy~v1~PodDisruptionBudget/a'],
  ['Pod', undefined, undefined],
  ['constructor', 'b', undefined],
])('links a %s in namespace %s to %s', (kind, namespace, path) => {
  expect(consolePath({ kind, name: 'a', namespace })).toBe(path);
});

it('keeps a hostile name inside its own segment', () => {
  const hostile = { kind: 'Pod', name: '../x?y#z', namespace: '..' };
  expect(logPath(hostile, 'a&b')).toBe('/k8s/ns/_/pods/..%2Fx%3Fy%23z/logs?container=a%26b');
});

it('lets only web addresses become links', () => {
  expect(webAddress('https://example.com/a b')).toBe('https://example.com/a%20b');
  for (const text of [
    'javascript:alert(1)',
    ' JavaScript:alert(1)',
    'data:text/html,x',
    '//example.com',
    '',
    undefined,
  ])
    expect(webAddress(text)).toBeUndefined();
});
