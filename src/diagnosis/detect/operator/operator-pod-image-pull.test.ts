import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { operatorPod, warning } from '../../../assessment/testing/objects';
import { OLD } from '../../../assessment/testing/test-cluster';

const pulling = (minutes: number) =>
  atOperator('dns', minutes).add(operatorPod('dns', { state: 'image-pull', minutes }));

it("names the image and the kubelet's error", async () => {
  expect(await judge(pulling(12))).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-pod-image-pull'],
    detail: containing('example.com/app:1'),
    evidence: ['ImagePullBackOff: manifest unknown'],
  });
});

it('is a note while the pull may yet pass', async () => {
  expect(await judge(pulling(1))).toMatchObject({ ...CALM, notes: ['operator-pod-image-pull'] });
});

it('folds what the cluster says of the Deployment', async () => {
  const message =
    'deployment openshift-dns-operator/dns-operator is Progressing=False: ProgressDeadlineExceeded: timed out';
  const cluster = pulling(25).versionSays('Failing=True', {
    minutes: 15,
    reason: 'WorkloadNotProgressing',
    message,
  });
  expect(await judge(cluster)).toMatchObject({
    problems: ['operator-pod-image-pull'],
    symptoms: ['cluster-failing'],
  });
});

it('follows a failing Deployment to its pod, though the operator reads updated', async () => {
  const message = 'deployment openshift-etcd-operator/etcd-operator is not available';
  const cluster = atOperator('dns', 20)
    .versionSays('Failing=True', { minutes: 5, reason: 'WorkloadNotAvailable', message })
    .add(operatorPod('etcd', { state: 'image-pull', minutes: 15 }));
  expect(await judge(cluster)).toMatchObject({ problems: ['operator-pod-image-pull'], notes: [] });
});

it('is one finding for the operators that cannot pull from one registry', async () => {
  const other = operatorPod('network', { state: 'image-pull', minutes: 12 });
  const cluster = pulling(12).add(other);
  cluster.get('ClusterOperator', 'network').status!.versions = [{ name: 'operator', version: OLD }];
  expect(await judge(cluster)).toMatchObject({
    problems: ['operator-pod-image-pull'],
    title: 'Pods of cluster Operators dns and network cannot pull their images',
    chain: expect.arrayContaining(['Pod/dns-operator-5d8f7-x2k4q', 'Pod/network-operator-5d8f7-x2k4q']),
  });
  other.status!.containerStatuses![0]!.image = 'mirror.example.org/network:1';
  expect((await judge(cluster)).problems).toHaveLength(2);
});

it('takes the cause from the events, since a back-off gives none', async () => {
  const waiting = operatorPod('dns', { state: 'image-pull', minutes: 12 });
  waiting.status!.containerStatuses![0]!.state!.waiting!.message = 'Back-off pulling image';
  const event = warning(
    'openshift-dns-operator',
    waiting.metadata.name,
    'Failed',
    'Failed to pull image: unauthorized',
  );
  expect((await judge(atOperator('dns', 12).add(waiting, event))).detail).toContain('pull secret');
});
