import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { condition, object, warning } from '../../../assessment/testing/objects';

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
  const cluster = degraded('console', 2).versionSays('Failing=True', failing);
  expect((await judge(cluster)).verdict).not.toBe('stuck');
  const message = 'Unable to apply 4.20.11: wait has exceeded 40 minutes for these operators: console';
  expect((await judge(cluster.versionSays('Progressing=True', { message }))).verdict).toBe('stuck');
});

it('says when the pods may not be read', async () => {
  expect((await judge(degraded('console', 40).without('Pod'))).detail).toContain(
    'You do not have permission to read Pod',
  );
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
    title: containing('unknown status'),
  });
});

it('starts at the object that the message names', async () => {
  const message =
    'could not apply (apps/v1, Kind=DaemonSet) openshift-multus/multus: DaemonSet.apps "multus" is invalid: no';
  const { chain, commands } = await judge(
    atOperator('network', 45).operatorSays('network', 'Degraded=True', { minutes: 40, message }),
  );
  expect(chain).toEqual(['ClusterOperator/network', 'DaemonSet/multus']);
  expect(commands?.[0]).toContain('oc -n openshift-multus get daemonset/multus');
});

it('names the node whose disk is too slow for etcd', async () => {
  const cluster = atOperator('etcd', 45)
    .operatorSays('etcd', 'Degraded=True', {
      minutes: 40,
      message: 'etcd disk metrics exceeded known thresholds',
    })
    .add(
      warning('openshift-etcd-operator', 'etcd-operator', 'Metrics', 'etcd-master-0=0.007,etcd-master-1=3.4'),
    );
  expect((await judge(cluster)).chain).toEqual(['ClusterOperator/etcd', 'Node/master-1']);
});

it('counts an old Degraded only from when the update reached the operator', async () => {
  const reached = (minutes: number) =>
    judge(atOperator('console', minutes).operatorSays('console', 'Degraded=True'));
  expect((await reached(17)).problems).toEqual([]);
  expect((await reached(40)).verdict).toBe('stuck');
});
