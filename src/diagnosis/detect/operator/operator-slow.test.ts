import { expect, it } from 'vitest';
import { atMasters, atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { daemonSet, pod } from '../../../assessment/testing/objects';

it('says that the operator which the cluster calls overdue may be stuck', async () => {
  expect(await judge(atOperator('console', 31).callsOverdue('console'))).toMatchObject({
    verdict: 'slow',
    problems: ['operator-slow'],
    title: 'Cluster Operator console may be stuck',
    chain: ['ClusterOperator/console'],
    evidence: [containing('Failing=Unknown')],
  });
});

it('tells a stall from timestamps where the cluster says nothing', async () => {
  expect(await judge(atOperator('console', 29))).toMatchObject(CALM);
  expect(await judge(atOperator('console', 31))).toMatchObject({
    verdict: 'slow',
    detail: containing('timestamps'),
  });
});

it('gives machine-config 90 minutes', async () => {
  expect(await judge(atOperator('machine-config', 89))).toMatchObject(CALM);
  expect((await judge(atOperator('machine-config', 91))).verdict).toBe('slow');
});

it('ignores what the cluster still says of the previous target', async () => {
  expect(await judge(atOperator('etcd', 2).callsOverdue('etcd'))).toMatchObject({ ...CALM, notes: [] });
});

it('is a note while the operator advances pod by pod', async () => {
  const cluster = atOperator('network', 70)
    .callsOverdue('network')
    .add(
      daemonSet('openshift-multus/multus', 180, 250),
      pod('openshift-multus/multus-abcde', { minutes: 1, owner: 'DaemonSet/multus' }),
    );
  expect(await judge(cluster.down('worker-1', 600))).toMatchObject({
    ...CALM,
    all: expect.arrayContaining([expect.objectContaining({ detail: containing('180 of 250') })]),
  });
});

it('is a note while machine-config advances node by node', async () => {
  const cluster = atMasters(95).done('master-0', 60).done('master-1', 20).rebooting('master-2', 10);
  expect(await judge(cluster.callsOverdue('machine-config'))).toMatchObject({
    ...CALM,
    detail: containing('2 of 3'),
  });
});

it("shows a Failing=Unknown that it cannot read in the cluster's own words", async () => {
  const cluster = atOperator('console', 15).versionSays('Failing=Unknown', { message: 'something new' });
  expect(await judge(cluster)).toMatchObject({ verdict: 'slow', detail: containing('something new') });
});
