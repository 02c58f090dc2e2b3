import { expect, it } from 'vitest';
import { atOperator } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';
import { ago, condition, object, pod } from '../../../assessment/testing/objects';

const NAMESPACE = 'openshift-image-registry';

function job(name: string, state: string, minutes: number, owner = 'CronJob') {
  const found = object(
    'Job',
    `${NAMESPACE}/${name}`,
    { status: { conditions: [condition(state, { minutes })] } },
    minutes,
  );
  found.metadata.ownerReferences = owner ? [{ kind: owner, name: 'pruner', controller: true }] : [];
  return found;
}

function run(minutes: number) {
  const found = pod(`${NAMESPACE}/pruner-2-a1`, { state: 'failed', owner: 'Job/pruner-2', minutes });
  const terminated = {
    exitCode: 1,
    finishedAt: ago(minutes),
    message: 'dial tcp 10.0.0.1:5000: i/o timeout',
  };
  found.status!.containerStatuses![0]!.state = { terminated };
  return found;
}

const degraded = (message = 'Job has reached the specified backoff limit') =>
  atOperator('image-registry', 60).operatorSays('image-registry', 'Degraded=True', { minutes: 600, message });

it('names the Job, takes its old output as history, and runs it again', async () => {
  const found = await judge(degraded().add(job('pruner-2', 'Failed=True', 600), run(600)));
  expect(found).toMatchObject({
    verdict: 'stuck',
    problems: ['operator-job-failed'],
    chain: ['ClusterOperator/image-registry', 'Job/pruner-2', 'Pod/pruner-2-a1'],
    detail: containing('may no longer be true'),
    offered: ['rerun-job'],
  });
  expect(found.commands).toContain(`oc -n ${NAMESPACE} create job rerun-pruner-2 --from=cronjob/pruner`);
});

it('takes the output of a run that has just ended as a present error', async () => {
  const { detail } = await judge(degraded().add(job('pruner-2', 'Failed=True', 5), run(5)));
  expect(detail).toContain('Connections to 10.0.0.1:5000 fail');
});

it('deletes a Job only if a controller creates it again', async () => {
  const owned = await judge(degraded().add(job('pruner-2', 'Failed=True', 600, 'ConfigMap')));
  expect(owned.commands).toContain(`oc -n ${NAMESPACE} delete job/pruner-2`);
  const bare = await judge(degraded().add(job('pruner-2', 'Failed=True', 600, '')));
  expect(bare.withheld).toEqual({ 'rerun-job': 'fails' });
});

it('blames no Job that a later run has followed', async () => {
  const cluster = degraded().add(job('pruner-1', 'Failed=True', 900), job('pruner-2', 'Complete=True', 600));
  expect(await judge(cluster)).toMatchObject({
    rule: 'operator-degraded',
    chain: ['ClusterOperator/image-registry'],
  });
});

it('only names a Job that the Operator does not report', async () => {
  const { rule, chain } = await judge(degraded('no storage').add(job('pruner-2', 'Failed=True', 600)));
  expect([rule, chain?.at(-1)]).toEqual(['operator-degraded', 'Job/pruner-2']);
});

it.each([
  [
    'is unavailable',
    () =>
      degraded().operatorSays('image-registry', 'Available=False', {
        minutes: 50,
        message: 'CronJob has been created',
      }),
  ],
  ['reports a known error too', () => degraded('Job has failed\nInvalidAccessKeyId')],
  [
    'has lost a volume',
    () => degraded().add(object('PersistentVolumeClaim', `${NAMESPACE}/data`, { status: { phase: 'Lost' } })),
  ],
])('does not hide the fault of an Operator that %s', async (_, cluster) => {
  const { rule } = await judge(cluster().add(job('pruner-2', 'Failed=True', 600)));
  expect(rule).toMatch(/^operator-(degraded|unavailable)$/);
});
