import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

const blaming = (minutes: number) =>
  atOperator('kube-scheduler', minutes)
    .operatorSays('kube-apiserver', 'Degraded=True', {
      minutes,
      message: 'node "master-2" not ready since noon',
    })
    .operatorSays('etcd', 'Degraded=True', { minutes, message: '2 of 3 members are available' });

it("takes the operators' word where nodes may not be read, and says likely", async () => {
  expect(await judge(blaming(40).without('Node'))).toMatchObject({
    verdict: 'stuck',
    rule: 'node-reported-down',
    title: containing('likely'),
    chain: ['Node/master-2', 'ClusterOperator/etcd', 'ClusterOperator/kube-apiserver'],
  });
});

it('is calm at first', async () => {
  expect(await judge(blaming(8).without('Node'))).toMatchObject(CALM);
});

it('does not contradict a node that is seen to be ready', async () => {
  expect((await judge(blaming(40))).problems).not.toContain('node-reported-down');
});
