import { expect, it } from 'vitest';
import { atMasters, atOperator, atWorkers, names } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { pod } from '../../../assessment/testing/objects';

it("shows an unknown failure in the node's own words, and folds its pool", async () => {
  expect(await judge(atWorkers(20).failed('worker-1', 'the moon is full', 15))).toMatchObject({
    verdict: 'stuck',
    problems: ['node-failed'],
    chain: ['Node/worker-1'],
    detail: 'The message is: the moon is full',
    symptoms: ['pool-degraded'],
  });
});

it('gives the daemon time to try again', async () => {
  expect(await judge(atWorkers(5).failed('worker-1', 'the moon is full', 1))).toMatchObject(CALM);
});

it('joins the same failure on many nodes, and keeps another apart', async () => {
  const cluster = atWorkers(20, { workers: 30 }).failed('worker-29', 'no space left on device', 15);
  for (const [index, node] of names('worker', 29).entries())
    cluster.failed(node, `${node} cannot reach 10.0.0.${index}:22623`, 15);
  expect((await judge(cluster)).all.map(({ title }) => title)).toEqual([
    'The update failed on worker-0 and 28 more',
    'The update failed on worker-29',
  ]);
});

it('does not make a finding of every wording', async () => {
  const cluster = atWorkers(20, { workers: 30 });
  for (const [index, node] of names('worker', 30).entries())
    cluster.failed(node, `a${'h'.repeat(index)}`, 15);
  expect((await judge(cluster)).problems).toHaveLength(6);
});

it('warns ahead of a failure that the update has not reached', async () => {
  const cluster = atOperator('etcd', 5)
    .failed('worker-1', 'the moon is full', 600)
    .annotate('worker-1', { desiredConfig: 'rendered-worker-old' });
  expect(await judge(cluster)).toMatchObject({
    verdict: 'progressing',
    severity: 'warning',
    rule: 'node-failed',
  });
});

it('is a note in a paused pool that nothing waits for', async () => {
  const cluster = atWorkers(20)
    .failed('worker-1', 'the moon is full', 15)
    .poolSpec('worker', { paused: true });
  expect(await judge(cluster)).toMatchObject({ verdict: 'paused', problems: [] });
});

it('folds the operators that miss their pod on a failed, cordoned master', async () => {
  const cluster = atMasters(70)
    .applying('master-0')
    .failed('master-0', 'the moon is full', 60)
    .operatorSays('openshift-apiserver', 'Degraded=True', {
      minutes: 65,
      message: '1 of 3 requested instances are unavailable',
    })
    .add(pod('openshift-apiserver/apiserver-1', { state: 'unschedulable', minutes: 68 }));
  expect((await judge(cluster)).problems).toEqual(['node-failed']);
});
