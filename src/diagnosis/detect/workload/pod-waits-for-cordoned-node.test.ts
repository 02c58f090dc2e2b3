import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

function homeless(id: string) {
  const found = pod(id, {
    state: 'unschedulable',
    minutes: 50,
    owner: `ReplicaSet/${id.split('/')[1]!.slice(0, -3)}`,
  });
  found.status!.conditions![0]!.message =
    "0/6 nodes are available: 1 node(s) were unschedulable, 5 node(s) didn't have free ports.";
  found.spec!.nodeSelector = { 'node-role.kubernetes.io/worker': '' };
  return found;
}

const waiting = () =>
  atOperator('ingress', 60).add(homeless('openshift-ingress/router-5d8f7-a1')).cordoned('worker-2', 300);

it('leads from the pod to the cordoned node that it may use', async () => {
  const { problems, chain, commands } = await judge(waiting().cordoned('master-1', 1));
  expect(problems[0]).toBe('pod-waits-for-cordoned-node');
  expect(chain).toEqual([
    'Node/worker-2',
    'ClusterOperator/ingress',
    'Deployment/router',
    'Pod/router-5d8f7-a1',
  ]);
  expect(commands).toContain('oc adm uncordon worker-2');
});

it("leaves another controller's cordon to it", async () => {
  const cluster = waiting().edit('Node', 'worker-2', ({ spec }) =>
    spec!.taints!.push({ key: 'medik8s.io/drain' }),
  );
  const { rule, commands } = await judge(cluster);
  expect([rule, commands?.join()]).toEqual([
    'pod-waits-for-cordoned-node',
    expect.not.stringContaining('uncordon'),
  ]);
});

it('explains a controller of the update too', async () => {
  const cluster = atOperator('ingress', 60)
    .cordoned('worker-2', 300)
    .add(homeless('openshift-cluster-version/cluster-version-operator-5d8f7-a1'));
  expect(await judge(cluster)).toMatchObject({
    rule: 'pod-waits-for-cordoned-node',
    symptoms: expect.arrayContaining(['version-operator-down']),
  });
});

it('withdraws a leftover request to drain before it uncordons, since the controller would cordon again', async () => {
  const drain = 'drain-rendered-worker-old';
  const { commands } = await judge(
    waiting().annotate('worker-2', { desiredDrain: drain, lastAppliedDrain: drain }),
  );
  expect(commands?.slice(1, 3)).toEqual([
    containing('desiredDrain=uncordon-rendered-worker-old'),
    'oc adm uncordon worker-2',
  ]);
});

it("is not said of the update's own cordon", async () => {
  const cluster = atWorkers(60)
    .draining('worker-2', 3)
    .operatorSays('ingress', 'Degraded=True', { minutes: 50 })
    .add(homeless('openshift-ingress/router-5d8f7-a1'));
  const { problems, notes } = await judge(cluster);
  expect([...problems, ...notes]).not.toContain('pod-waits-for-cordoned-node');
});
