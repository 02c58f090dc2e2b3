import { expect, it } from 'vitest';
import { atOperator, atWorkers } from '../assessment/testing/clusters';
import { CALM, judge } from '../assessment/testing/judge';
import { alert, budget, pod } from '../assessment/testing/objects';

const blocked = () =>
  atWorkers(20)
    .draining('worker-1', 10)
    .add(pod('shop/ledger-0', { node: 'worker-1' }), budget('shop/ledger', { needs: 1, of: 1 }));

const atLimit = (name: string, runbook: string) =>
  alert({ alertname: 'PodDisruptionBudgetAtLimit', namespace: 'shop', poddisruptionbudget: name }, runbook);

it("adds the alerts about a finding's own objects, with their runbooks", async () => {
  const cluster = blocked().add(
    atLimit('other', 'https://example.com/other'),
    atLimit('ledger', 'https://example.com/ledger'),
    alert({ alertname: 'KubeNodeNotReady', node: 'worker-2' }, 'https://example.com/node'),
  );
  const { evidence, links } = await judge(cluster);
  expect(evidence).toEqual(['Alert PodDisruptionBudgetAtLimit is firing.']);
  expect(links?.filter((link) => link.startsWith('https:'))).toEqual(['https://example.com/ledger']);
});

it('makes no link of a runbook that is not a web address', async () => {
  const { links } = await judge(blocked().add(atLimit('ledger', 'javascript:alert(1)')));
  expect(links?.join()).not.toContain('javascript');
});

it('raises nothing by itself, and is not needed', async () => {
  expect(await judge(atWorkers(5).add(atLimit('ledger', '')))).toMatchObject({ ...CALM, all: [] });
  expect((await judge(blocked().without('Alert', 'failed'))).verdict).toBe('stuck');
});

it("adds an alert with a runbook that fires in the Operator's namespace, before the support case", async () => {
  const firing = (alertname: string, namespace: string) =>
    alert({ alertname, namespace, severity: 'warning' }, `https://example.com/${alertname}`);
  const cluster = atOperator('etcd', 60)
    .operatorSays('etcd', 'Degraded=True', { minutes: 50, message: 'no' })
    .add(firing('etcdHighCommitDurations', 'openshift-etcd'), firing('ShopIsSlow', 'shop'));
  const { evidence, advice } = await judge(cluster);
  expect(evidence?.filter((text) => text.startsWith('Alert'))).toEqual([
    'Alert etcdHighCommitDurations is firing.',
  ]);
  expect(advice?.split('\n').slice(-2)).toEqual([
    'Read the runbook for etcdHighCommitDurations',
    expect.stringContaining('support case'),
  ]);
});
