import { expect, it } from 'vitest';
import { idle } from '../assessment/testing/clusters';
import { NOW } from '../assessment/testing/objects';
import type { TestCluster } from '../assessment/testing/test-cluster';
import { nodeConfig } from './node-config';

const NODE = 'worker-0';
const read = (cluster: TestCluster) => nodeConfig(cluster.get('Node', NODE));

it.each([
  ['settled', idle()],
  ['starting', idle().picked(NODE)],
  ['draining', idle().draining(NODE)],
  ['applying', idle().applying(NODE)],
  ['rebooting', idle().rebooting(NODE, 1)],
  ['finishing', idle().applying(NODE).annotate(NODE, { desiredDrain: 'uncordon-rendered-worker-new' })],
])('reads the step %s', (step, cluster) => {
  expect(read(cluster).step).toBe(step);
});

it('starts on a change of image alone, despite the uncordon of the last update', () => {
  expect(read(idle().annotate(NODE, { desiredImage: 'new' })).step).toBe('starting');
});

it('keeps the step at which a node failed', () => {
  expect(read(idle().draining(NODE).failed(NODE, 'why', 1))).toMatchObject({
    step: 'draining',
    failed: true,
    reason: 'why',
  });
});

it('dates a cordon only by its taint', () => {
  expect(read(idle().cordoned(NODE, 0))).toMatchObject({ cordoned: true, cordonedAt: NOW });
  expect(read(idle().cordoned(NODE))).toMatchObject({ cordoned: true, cordonedAt: undefined });
});

it('reads a node that has only just joined', () => {
  expect(nodeConfig({ metadata: { name: NODE } })).toMatchObject({
    step: 'settled',
    ready: false,
    pressure: undefined,
  });
});
