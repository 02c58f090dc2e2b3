import { expect, it } from 'vitest';
import { atMasters, atPools, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

const rebooting = (minutes: number) =>
  atMasters(minutes + 5)
    .rebooting('master-1', minutes)
    .operatorSays('etcd', 'Degraded=True', { minutes, message: '2 of 3 members are available' })
    .operatorSays('kube-apiserver', 'Degraded=True', { minutes, message: 'node "master-1" not ready' })
    .operatorSays('openshift-apiserver', 'Available=False', {
      minutes,
      reason: 'APIServerDeployment_UnavailablePod',
    });

it('is calm through a slow reboot, degraded operators and all', async () => {
  expect(await judge(rebooting(19))).toMatchObject({ ...CALM, notes: ['operators-settling'] });
});

it('is one finding, with the operators and the cluster beneath it', async () => {
  const message = 'Cluster operators etcd, kube-apiserver are degraded';
  expect(await judge(rebooting(45).versionSays('Failing=True', { minutes: 5, message }))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-not-back'],
    notes: [],
    chain: ['Node/master-1'],
    symptoms: expect.arrayContaining(['operator-degraded', 'operator-unavailable', 'cluster-failing']),
    disruptive: [containing('previous entry'), containing('quorum')],
  });
});

it('leaves an operator with a fault of its own apart', async () => {
  const cluster = rebooting(45).operatorSays('insights', 'Degraded=True', {
    minutes: 44,
    message: 'bad token',
  });
  expect((await judge(cluster)).problems).toEqual(['node-not-back', 'operator-degraded']);
});

it('lists the lost nodes, and not one that has only just gone down', async () => {
  const cluster = atWorkers(60).rebooting('worker-0', 50).rebooting('worker-1', 45).rebooting('worker-2', 2);
  expect((await judge(cluster)).chain).toEqual(['Node/worker-0', 'Node/worker-1']);
});

it('tells a kubelet that reports from one that is silent', async () => {
  const cluster = atWorkers(60)
    .rebooting('worker-1', 50)
    .nodeSays('worker-1', 'Ready=False', { minutes: 46, message: 'no CNI configuration file' });
  expect(await judge(cluster)).toMatchObject({
    title: containing('did not become ready'),
    evidence: [containing('no CNI configuration file')],
  });
});

it('does not allow the time of a reboot to a node lost during its drain', async () => {
  expect(await judge(atWorkers(25).draining('worker-1', 24).down('worker-1', 20))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-not-back'],
    title: containing('during the drain'),
  });
});

it('suspects the new OS only while no node has come back from it', async () => {
  const cluster = atWorkers(60).rebooting('worker-0', 50).rebooting('worker-1', 50);
  expect((await judge(cluster)).detail).toContain('new OS');
  expect((await judge(cluster.done('worker-2', 40))).detail).not.toContain('new OS');
});

it('offers a RHEL worker no previous boot entry', async () => {
  const cluster = atWorkers(60).rebooting('worker-1', 50);
  cluster.get('Node', 'worker-1').status!.nodeInfo = { osImage: 'Red Hat Enterprise Linux 8.10 (Ootpa)' };
  expect((await judge(cluster)).disruptive).toEqual([containing('playbook'), containing('restart')]);
});

it('heads one finding, across pools, with the pod that keeps the nodes from becoming ready', async () => {
  const cluster = atPools(80);
  for (const node of ['master-0', 'worker-0']) {
    const crashing = pod(`openshift-ovn-kubernetes/ovnkube-${node}`, {
      node,
      state: 'crash-loop',
      owner: 'DaemonSet/ovnkube',
      minutes: 60,
    });
    crashing.spec!.hostNetwork = true;
    const message = 'starting\npanic: no bridge\n\ngoroutine 1 [running]:\nmain.main()\n\tmain.go:1\na\nb';
    crashing.status!.containerStatuses![0]!.lastState!.terminated!.message = message;
    cluster
      .rebooting(node, 60)
      .nodeSays(node, 'Ready=False', { minutes: 60, message: 'NetworkPluginNotReady' })
      .add(crashing);
  }
  expect(await judge(cluster)).toMatchObject({
    problems: ['node-not-back'],
    title: 'Pods of ovnkube fail, and keep master-0 and worker-0 from becoming ready',
    detail: expect.stringMatching(/panic: no bridge$/),
  });
});

it('keeps apart nodes that need different remedies', async () => {
  const cluster = atWorkers(80)
    .rebooting('worker-1', 60)
    .rebooting('worker-2', 60)
    .nodeSays('worker-2', 'Ready=False', {
      minutes: 60,
      message: 'x509: certificate signed by unknown authority',
    });
  expect((await judge(cluster)).all.map(({ chain }) => chain)).toEqual([
    ['Node/worker-1'],
    ['Node/worker-2'],
  ]);
});

it('is still said while a request awaits acceptance', async () => {
  expect((await judge(atWorkers(80).rebooting('worker-1', 60).request('4.21.3'))).problems).toContain(
    'node-not-back',
  );
});

it('blames no pod for a node that is not ready for another reason than its network', async () => {
  const exporter = pod('openshift-monitoring/exporter-a1', {
    node: 'worker-1',
    state: 'crash-loop',
    minutes: 60,
  });
  exporter.spec!.hostNetwork = true;
  const cluster = atWorkers(80)
    .rebooting('worker-1', 60)
    .nodeSays('worker-1', 'Ready=False', { minutes: 60, message: 'PLEG is not healthy' });
  expect(await judge(cluster.add(exporter))).toMatchObject({
    chain: ['Node/worker-1'],
    advice: containing("kubelet's log"),
  });
});

it('does not explain another node that went silent after its own update', async () => {
  const { all } = await judge(atWorkers(200).rebooting('worker-1', 50).down('master-0', 150));
  expect(all.map(({ chain }) => chain[0])).toEqual(
    expect.arrayContaining(['Node/worker-1', 'Node/master-0']),
  );
});
