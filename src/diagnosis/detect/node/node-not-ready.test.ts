import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { judge } from '../../../assessment/testing/judge';
import { daemonSet } from '../../../assessment/testing/objects';

const DAEMON_SET = 'DaemonSet "/openshift-multus/multus" update is rolling out (5 out of 6 updated)';

it('puts a lost master above the operators that miss it', async () => {
  const cluster = atOperator('etcd', 45)
    .down('master-2', 44)
    .operatorSays('etcd', 'Degraded=True', { minutes: 42, reason: 'Unknown' })
    .operatorSays('kube-apiserver', 'Degraded=True', { minutes: 42, message: 'node "master-2" not ready' });
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['node-not-ready'],
    chain: ['Node/master-2'],
  });
});

it('is a note for a worker that holds nothing up', async () => {
  const { verdict, notes } = await judge(atOperator('console', 5).down('worker-1', 600));
  expect({ verdict, notes }).toEqual({ verdict: 'progressing', notes: ['node-not-ready'] });
});

it('is the likely cause of a rollout that has stopped', async () => {
  const cluster = atOperator('network', 35)
    .down('worker-1', 600)
    .operatorSays('network', 'Progressing=True', { minutes: 35, message: DAEMON_SET })
    .callsOverdue('network');
  expect(await judge(cluster)).toMatchObject({ verdict: 'slow', problems: ['node-not-ready'] });
  expect(await judge(cluster.add(daemonSet('openshift-multus/multus', 5, 6)))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-not-ready'],
    chain: ['Node/worker-1', 'ClusterOperator/network', 'DaemonSet/multus'],
  });
});

it.each([
  ['long after it went', 600, '0 replicas available'],
  ['about the control plane', 40, '2 of 3 members are available'],
  ['that names another node', 40, 'the pod on node worker-2 is not ready'],
])('does not blame a worker for unhealthyCondition %s', async (_, minutes, message) => {
  const cluster = atOperator('console', 45)
    .down('worker-1', minutes)
    .operatorSays('console', 'Degraded=True', { minutes: 40, message });
  expect((await judge(cluster)).problems).toEqual(['operator-degraded']);
});

it('does not blame a worker for a silent operator', async () => {
  const cluster = atOperator('console', 35).down('worker-1', 600).callsOverdue('console');
  expect((await judge(cluster)).problems).toEqual(['operator-slow']);
});

it('explains dns, which counts its pods without naming a DaemonSet', async () => {
  const message = 'DNS "default" reports Progressing=True: "Have 5 available node-resolver pods, want 6."';
  const cluster = atOperator('dns', 35).down('worker-1', 600).callsOverdue('dns');
  cluster.operatorSays('dns', 'Progressing=True', { minutes: 35, message });
  expect((await judge(cluster)).problems).toEqual(['node-not-ready']);
});

it('explains a silent operator that needs every master', async () => {
  const cluster = atOperator('kube-apiserver', 45).down('master-2', 600).callsOverdue('kube-apiserver');
  expect((await judge(cluster)).problems).toEqual(['node-not-ready']);
});

it('names a lost node of a hosted cluster', async () => {
  const cluster = atOperator('network', 45)
    .edit('Infrastructure', 'cluster', (found) => (found.status = { controlPlaneTopology: 'External' }))
    .edit('Node', 'worker-1', ({ metadata }) => (metadata.annotations = {}))
    .down('worker-1', 50)
    .operatorSays('network', 'Degraded=True', { minutes: 40, reason: 'RolloutHung' });
  expect(await judge(cluster)).toMatchObject({
    problems: ['node-not-ready'],
    detail: expect.not.stringContaining('maxUnavailable'),
  });
});
