import { expect, it } from 'vitest';
import { atMasters, atOperator } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';
import { pod } from '../../testing/objects';

const router = (minutes: number) => pod('openshift-ingress/router-1', { state: 'unschedulable', minutes });

it("gives the scheduler's message", async () => {
  expect(await judge(atOperator('ingress', 20).add(router(20)))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-pod-unschedulable'],
    chain: ['ClusterOperator/ingress', 'Pod/router-1'],
    detail: containing('Insufficient cpu'),
  });
});

it('is silent at first', async () => {
  expect(await judge(atOperator('ingress', 5).add(router(5)))).toMatchObject({ ...CALM, notes: [] });
});

it('lets an operand wait for a node that is rebooting', async () => {
  const cluster = atMasters(20)
    .rebooting('master-0', 16)
    .operatorSays('ingress', 'Degraded=True', { minutes: 16 });
  expect(await judge(cluster.add(router(18)))).toMatchObject(CALM);
});
