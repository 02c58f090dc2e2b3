import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';

const failing = (minutes: number, reason: string, message: string) =>
  atOperator('dns', minutes).versionSays('Failing=True', { minutes, reason, message });

it("shows what no rule explains in the cluster's own words", async () => {
  expect(await judge(failing(25, 'Novel', 'the moon is full'))).toMatchObject({
    verdict: 'stuck',
    problems: ['cluster-failing'],
    detail: 'the moon is full',
  });
  expect(await judge(failing(2, 'Novel', 'the moon is full'))).toMatchObject({
    ...CALM,
    notes: ['cluster-failing'],
  });
});

it('does not list the operators that wait behind it as further problems', async () => {
  expect((await judge(failing(40, 'NoDesiredImage', 'No configured operator version'))).problems).toEqual([
    'cluster-failing',
  ]);
});

it('calls a release with no versions broken at once', async () => {
  const message = 'Cluster operator dns does not declare expected versions';
  expect(await judge(failing(1, 'ClusterOperatorNoVersions', message))).toMatchObject({
    verdict: 'stuck',
    chain: ['ClusterOperator/dns'],
  });
});

it('names a workload that cannot roll out, once', async () => {
  const message = 'deployment openshift-dns-operator/dns-operator has a replica failure FailedCreate: quota';
  expect(await judge(failing(40, 'WorkloadNotProgressing', message))).toMatchObject({
    problems: ['cluster-failing'],
    chain: ['Deployment/dns-operator', 'ClusterOperator/dns'],
  });
});

it('takes multiple errors apart', async () => {
  const message = [
    'Multiple errors are preventing progress:',
    'Cluster operator console is not available',
    'Cluster operator dns is updating versions',
    'Could not update role "shop/reader" (5 of 950)',
  ].join('\n* ');
  const cluster = failing(25, 'MultipleErrors', message).operatorSays('console', 'Available=False', {
    minutes: 25,
  });
  expect((await judge(cluster)).problems).toEqual(['manifest-rejected', 'operator-unavailable']);
});

it('is a note once only workers are left', async () => {
  expect(
    await judge(atWorkers(5).versionSays('Failing=True', { message: 'the moon is full' })),
  ).toMatchObject(CALM);
});
