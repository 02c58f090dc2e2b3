import { expect, it } from 'vitest';
import { atMasters, atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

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

it.each([
  ['persistentvolumeclaim "data" is being deleted', 'PersistentVolumeClaim/data'],
  ['pod has unbound immediate PersistentVolumeClaims', 'PersistentVolumeClaim/data'],
  ['1 node(s) had untolerated taint {node.kubernetes.io/disk-pressure: }', 'Node/worker-1'],
])('follows "%s" to its object', async (message, culprit) => {
  const pending = router(20);
  pending.status!.conditions![0]!.message = message;
  pending.spec!.volumes = [{ persistentVolumeClaim: { claimName: 'data' } }];
  const cluster = atOperator('ingress', 20).nodeSays('worker-1', 'DiskPressure=True').add(pending);
  expect((await judge(cluster)).chain).toEqual(['ClusterOperator/ingress', 'Pod/router-1', culprit]);
});

it('lists the claims that exist when the one that a pod names does not', async () => {
  const pending = router(20);
  pending.status!.conditions![0]!.message = 'persistentvolumeclaim "data" not found';
  expect(await judge(atOperator('ingress', 20).add(pending))).toMatchObject({
    detail: containing('PersistentVolumeClaim data does not exist'),
    commands: expect.arrayContaining(['oc -n openshift-ingress get persistentvolumeclaims']),
  });
});
