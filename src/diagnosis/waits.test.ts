import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../assessment/testing/clusters';
import { CALM, judge } from '../assessment/testing/judge';
import { pod } from '../assessment/testing/objects';

const UNKNOWN = { verdict: 'unknown', problems: [], rule: 'evidence-missing' };

it.each(['forbidden', 'absent', 'failed', 'partial'] as const)(
  'calls a drain whose pods are %s progressing only within its usual time',
  async (state) => {
    const drain = (minutes) => atWorkers(30).draining('worker-1', minutes).without('Pod', state);
    expect(await judge(drain(3))).toMatchObject({ ...CALM, notes: [] });
    expect(await judge(drain(5))).toMatchObject({
      ...UNKNOWN,
      chain: ['Node/worker-1'],
      commands: state === 'forbidden' ? [] : ['update-status snapshot --output snapshot.json'],
    });
    expect((await drain(5).diagnose()).estimate).toBeUndefined();
  },
);

it('names the role when the budgets are forbidden', async () => {
  const cluster = atWorkers(30)
    .draining('worker-1', 6)
    .add(pod('shop/web-1', { node: 'worker-1' }))
    .without('PodDisruptionBudget');
  const { findings } = await cluster.diagnose();
  expect(findings[0].steps).toMatchObject([
    { text: expect.stringMatching(/cluster-reader.*PodDisruptionBudget/) },
  ]);
});

it('folds beneath a fault that is known to hold the same object', async () => {
  expect(await judge(atWorkers(40).draining('worker-1', 35).without('Pod'))).toMatchObject({
    problems: ['drain-slow'],
    notes: [],
    symptoms: ['evidence-missing'],
  });
});

it('dates an undated drain by its pool', async () => {
  expect(await judge(atWorkers(1).draining('worker-1').without('Pod'))).toMatchObject(CALM);
  expect(await judge(atWorkers(9).draining('worker-1').without('Pod'))).toMatchObject(UNKNOWN);
});

it('says that it is still reading while the answer is on its way', async () => {
  const drain = (state) => atWorkers(30).draining('worker-1', 9).without('Pod', state).diagnose();
  expect(await drain('loading')).toMatchObject({ verdict: 'unknown', isReading: true });
  expect(await drain('forbidden')).toMatchObject({ verdict: 'unknown', isReading: false });
});

it('gives an operator the usual time of its run level', async () => {
  expect(await judge(atOperator('console', 8).without('Pod'))).toMatchObject(CALM);
  expect(await judge(atOperator('console', 12).without('Pod'))).toMatchObject({
    ...UNKNOWN,
    chain: ['ClusterOperator/console'],
  });
  expect(await judge(atOperator('etcd', 12).without('Pod'))).toMatchObject(CALM);
  expect(await judge(atOperator('console', 12))).toMatchObject(CALM);
});

it('does not vouch for a pool that starts no node, or for a long reboot', async () => {
  expect(await judge(atWorkers(12).without('Pod'))).toMatchObject({
    ...UNKNOWN,
    chain: ['MachineConfigPool/worker'],
  });
  const reboot = atWorkers(30).rebooting('worker-1', 22).without('CertificateSigningRequest');
  expect(await judge(reboot)).toMatchObject({ ...UNKNOWN, chain: ['Node/worker-1'] });
});
