import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';
import { condition, object } from '../../testing/objects';

const degraded = (name: string, minutes: number) =>
  atOperator('console', 45).operatorSays(name, 'Degraded=True', { minutes, message: 'route not admitted' });

it("gives the operator's words, and folds the cluster's", async () => {
  const message = 'Cluster operator console is degraded';
  expect(
    await judge(degraded('console', 44).versionSays('Failing=True', { minutes: 4, message })),
  ).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-degraded'],
    chain: ['ClusterOperator/console'],
    detail: containing('route not admitted'),
    symptoms: expect.arrayContaining(['cluster-failing']),
  });
});

it("believes the cluster's 40 minutes over a condition that has just flipped", async () => {
  const failing = {
    minutes: 1,
    reason: 'ClusterOperatorDegraded',
    message: 'Cluster operator console is degraded',
  };
  expect((await judge(degraded('console', 2).versionSays('Failing=True', failing))).verdict).toBe('stuck');
});

it('says when the pods may not be read', async () => {
  expect((await judge(degraded('console', 40).without('Pod'))).detail).toContain('You may not read Pod');
});

it('is a note for an operator that the update has not reached, or no longer waits for', async () => {
  for (const cluster of [atOperator('etcd', 5), atWorkers(5)]) {
    cluster.operatorSays('dns', 'Degraded=True');
    expect(await judge(cluster)).toMatchObject({ ...CALM, notes: ['operator-degraded'] });
  }
});

it('ignores an add-on', async () => {
  const addOn = object('ClusterOperator', 'aro', { status: { conditions: [condition('Degraded=True')] } });
  expect(await judge(atOperator('dns', 25).add(addOn))).toMatchObject({ ...CALM, notes: [] });
});

it('treats Available=Unknown as the cluster does', async () => {
  const cluster = atOperator('console', 20).operatorSays('console', 'Available=Unknown', { minutes: 20 });
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    title: containing('does not know its own health'),
  });
});
