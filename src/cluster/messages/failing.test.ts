import { expect, it } from 'vitest';
import { failuresIn } from './failing';

const failures = (message: string, reason = '') =>
  failuresIn({ type: 'Failing', status: 'True', reason, message });

it.each([
  ['Cluster operators dns, etcd are not available', { type: 'unavailable', operators: ['dns', 'etcd'] }],
  ['Cluster operator dns is degraded', { type: 'degraded', operators: ['dns'] }],
  ['Cluster operator dns does not declare expected versions', { type: 'no-versions' }],
  [
    'deployment a/b has a replica failure',
    { type: 'workload', object: { kind: 'Deployment', namespace: 'a', name: 'b' } },
  ],
  [
    'Could not update clusterrole "system:a" (1 of 9)',
    { type: 'manifest', object: { kind: 'ClusterRole', name: 'system:a' }, passing: false },
  ],
  [
    'Could not update role "a/b" (1 of 9): the server is down or not responding',
    { type: 'manifest', passing: true },
  ],
  ['No configured operator version', { type: 'other' }],
])('reads: %s', (message, failure) => {
  expect(failures(message)).toMatchObject([{ ...failure, text: message }]);
});

it('splits multiple errors, and drops the harmless ones', () => {
  const message =
    'Multiple errors are preventing progress:\n* Cluster operator a is degraded\n* Cluster operator b is updating versions\n* odd';
  expect(failures(message, 'MultipleErrors').map(({ type }) => type)).toEqual(['degraded', 'other']);
});

it('goes by the reason when there is no message', () => {
  expect(failures('', 'UpdatePayloadClusterDown')).toMatchObject([{ type: 'manifest', passing: true }]);
});

it('finds nothing unless the status is True', () => {
  expect(failuresIn({ type: 'Failing', status: 'Unknown', message: 'odd' })).toEqual([]);
});
