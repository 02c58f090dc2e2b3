import { expect, it } from 'vitest';
import { atMasters, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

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
