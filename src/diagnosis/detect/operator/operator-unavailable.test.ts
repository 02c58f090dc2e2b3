import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

const unavailable = (minutes: number) =>
  atOperator('dns', 25)
    .operatorSays('image-registry', 'Available=False', { minutes, message: 'no storage' })
    .versionSays('Failing=True', { minutes, message: 'Cluster operator image-registry is not available' });

it('holds up the update, though the operator is already updated', async () => {
  expect(await judge(unavailable(20))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-unavailable'],
    chain: ['ClusterOperator/image-registry'],
    symptoms: ['cluster-failing'],
  });
});

it('is one note for a blip, though the cluster reports Failing at once', async () => {
  expect(await judge(unavailable(2))).toMatchObject({ ...CALM, notes: ['operator-unavailable'] });
});

it('does not restart the clock of an operator that was degraded before', async () => {
  const cluster = unavailable(1).operatorSays('image-registry', 'Degraded=True', { minutes: 40 });
  expect((await judge(cluster)).verdict).toBe('stuck');
});
