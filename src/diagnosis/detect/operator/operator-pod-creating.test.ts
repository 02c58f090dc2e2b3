import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { ago, operatorPod, pod, warning } from '../../../assessment/testing/objects';

const creating = (minutes: number) =>
  atOperator('dns', minutes).add(operatorPod('dns', { state: 'creating', minutes }));

it('quotes the event that says why', async () => {
  const event = warning(
    'openshift-dns-operator',
    'dns-operator-5d8f7-x2k4q',
    'FailedMount',
    'secret "tls" not found',
  );
  expect(await judge(creating(20).add(event))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-pod-creating'],
    evidence: ['ContainerCreating', 'FailedMount: secret "tls" not found'],
  });
});

it('does without events', async () => {
  expect((await judge(creating(20).without('Event'))).problems).toEqual(['operator-pod-creating']);
});

it('is silent while a large image is pulled', async () => {
  expect(await judge(creating(8))).toMatchObject({ ...CALM, notes: [] });
});

it('leaves a pod on a lost node to that node', async () => {
  expect((await judge(creating(45).down('master-0', 44))).problems).toEqual(['node-not-ready']);
});

it('sees a pull that began and never ended', async () => {
  const event = warning('openshift-dns-operator', 'dns-operator-5d8f7-x2k4q', 'Pulling', 'Pulling image "a"');
  const cluster = creating(20).add({ ...event, type: 'Normal', lastTimestamp: ago(20) } as typeof event);
  expect((await judge(cluster)).disruptive).toEqual([containing('delete pod/'), containing('restart crio')]);
});

it.each([
  ['StatefulSet/a', ['change-infrastructure', 'interrupt-workload']],
  ['ReplicaSet/a', ['change-infrastructure']],
])('follows a failed mount of a pod of %s to its claim', async (owner, offered) => {
  const stuck = pod('openshift-monitoring/a-0', { state: 'creating', node: 'worker-0', minutes: 50, owner });
  stuck.spec!.volumes = [{ persistentVolumeClaim: { claimName: 'data' } }];
  const text = 'MountVolume.SetUp failed for volume "pvc-1" : mount failed: exit status 32';
  const found = await judge(
    atOperator('monitoring', 60).add(stuck, warning('openshift-monitoring', 'a-0', 'FailedMount', text)),
  );
  expect(found).toMatchObject({
    offered,
    commands: ['oc -n openshift-monitoring describe persistentvolumeclaim/data'],
  });
});
