import { expect, it } from 'vitest';
import { atOperator } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';
import { operatorPod } from '../../testing/objects';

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
