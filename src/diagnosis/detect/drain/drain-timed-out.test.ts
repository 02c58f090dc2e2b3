import { expect, it } from 'vitest';
import { atMasters, atWorkers, names } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

it.each([7, 30])('is one finding for %s identical failures', async (count) => {
  const cluster = atWorkers(90, { workers: count });
  for (const node of names('worker', count))
    cluster.draining(node, 80).failed(node, `failed to drain node: ${node} after 1 hour`, 20);
  expect(await judge(cluster.without('Pod', 'absent'))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-timed-out'],
    chain: names('Node/worker', count),
    detail: containing('No Pod objects could be read'),
    symptoms: expect.arrayContaining(['pool-degraded']),
  });
});

it('folds what machine-config and the cluster say of the degraded pool', async () => {
  const cluster = atMasters(130)
    .draining('master-0', 125)
    .failed('master-0', 'failed to drain node: master-0 after 1 hour', 65)
    .operatorSays('machine-config', 'Degraded=True', { minutes: 60, reason: 'RequiredPoolsFailed' })
    .versionSays('Failing=True', { minutes: 20, message: 'Cluster operator machine-config is degraded' });
  expect(await judge(cluster)).toMatchObject({ problems: ['drain-timed-out'], notes: [] });
});
