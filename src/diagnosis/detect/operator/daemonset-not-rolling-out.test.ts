import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { daemonSet, pod } from '../../../assessment/testing/objects';

const rolling = (lastReplaced: number) =>
  atOperator('network', 50).add(
    daemonSet('openshift-multus/multus', 2, 6),
    daemonSet('openshift-ovn-kubernetes/ovnkube-node', 2, 6),
    pod('openshift-multus/multus-abcde', { minutes: lastReplaced, owner: 'DaemonSet/multus' }),
  );

const hung = (minutes: number) => ({
  minutes,
  reason: 'RolloutHung',
  message: 'DaemonSet "/openshift-ovn-kubernetes/ovnkube-node" rollout is not making progress',
});

it('says how far the rollout got', async () => {
  expect(await judge(rolling(40))).toMatchObject({
    verdict: 'stuck',
    problems: ['daemonset-not-rolling-out'],
    chain: ['ClusterOperator/network', 'DaemonSet/multus'],
    detail: containing('2 of 6'),
  });
});

it('is calm while pods are being replaced', async () => {
  expect(await judge(rolling(2))).toMatchObject(CALM);
});

it('takes the DaemonSet that the operator calls hung, even without pods', async () => {
  const cluster = rolling(40).without('Pod').operatorSays('network', 'Degraded=True', hung(25));
  expect(await judge(cluster)).toMatchObject({
    problems: ['daemonset-not-rolling-out'],
    chain: ['ClusterOperator/network', 'DaemonSet/ovnkube-node'],
  });
});

it('gives a hung rollout the time of any degraded operator', async () => {
  const cluster = atOperator('network', 15).add(daemonSet('openshift-multus/multus', 2, 6));
  expect(await judge(cluster.operatorSays('network', 'Degraded=True', hung(3)))).toMatchObject(CALM);
});

it('proves nothing without pods', async () => {
  expect(await judge(rolling(40).without('Pod'))).toMatchObject({
    problems: ['operator-slow'],
    chain: ['ClusterOperator/network', 'DaemonSet/multus', 'DaemonSet/ovnkube-node'],
  });
});
