import { expect, it } from 'vitest';
import { atWorkers, names } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { budget, pod } from '../../../assessment/testing/objects';

const ledger = budget('shop/ledger', { needs: 1, of: 1 });
const blocked = (minutes?: number) =>
  atWorkers(70)
    .draining('worker-1', minutes)
    .add(pod('shop/ledger-0', { node: 'worker-1', owner: 'StatefulSet/ledger' }), ledger);

it.each([3, undefined])('names node, pod and budget when the drain is %s minutes old', async (minutes) => {
  expect(await judge(blocked(minutes))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-blocked-by-budget'],
    chain: ['Node/worker-1', 'Pod/ledger-0', 'PodDisruptionBudget/ledger'],
    disruptive: [containing('"minAvailable":0')],
  });
});

it('folds the failure that the cluster reports after an hour', async () => {
  const cluster = blocked(65).failed('worker-1', 'failed to drain node: worker-1 after 1 hour', 5);
  expect(await judge(cluster)).toMatchObject({
    problems: ['drain-blocked-by-budget'],
    symptoms: expect.arrayContaining(['drain-timed-out', 'pool-degraded']),
  });
});

it('does not blame a budget whose pods need not leave', async () => {
  const cluster = atWorkers(5)
    .draining('worker-1', 4)
    .add(
      ledger,
      pod('shop/ledger-0', { node: 'master-0' }),
      pod('shop/ledger-agent', { node: 'worker-1', owner: 'DaemonSet/ledger' }),
      pod('other/ledger-0', { node: 'worker-1' }),
    );
  expect(await judge(cluster)).toMatchObject({ ...CALM, notes: [] });
});

it('lists every blocked node', async () => {
  const workers = names('worker', 20);
  const cluster = atWorkers(40, { workers: 20 }).add(budget('shop/ledger', { needs: 20, of: 20 }));
  for (const node of workers) cluster.draining(node, 35).add(pod(`shop/ledger-${node}`, { node }));
  expect(await judge(cluster)).toMatchObject({
    problems: ['drain-blocked-by-budget'],
    title: 'PodDisruptionBudget ledger blocks the drain of worker-0 and 19 more',
  });
});

it('keeps two budgets on two nodes apart', async () => {
  const cluster = blocked(6)
    .draining('worker-2', 6)
    .add(pod('bank/vault-0', { node: 'worker-2' }), budget('bank/vault', { needs: 1, of: 1 }));
  expect((await judge(cluster)).all.map(({ chain }) => chain[0])).toEqual(['Node/worker-1', 'Node/worker-2']);
});

it('suggests a patch that also frees a pod which is not ready', async () => {
  const cluster = atWorkers(6)
    .draining('worker-1', 5)
    .add(
      pod('shop/ledger-0', { node: 'worker-1', state: 'crash-loop' }),
      budget('shop/ledger', { needs: 1, of: 1, ready: 0 }),
    );
  expect((await judge(cluster)).disruptive).toEqual([containing('AlwaysAllow')]);
});

it('sees the drain of a cluster too old to record it', async () => {
  const cluster = blocked(6).annotate('worker-1', { desiredDrain: '', lastAppliedDrain: '' });
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-budget']);
});

it('finds the blocker in the last of many namespaces', async () => {
  const cluster = blocked(8);
  for (const team of names('a-team', 20))
    cluster.add(
      pod(`${team}/web-1`, { node: 'worker-1' }),
      budget(`${team}/web`, { needs: 1, of: 2, ready: 1, minutes: 1 }),
    );
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-budget']);
});

it("does not take an application's budget for a guard of the control plane", async () => {
  const cluster = atWorkers(9)
    .draining('worker-1', 8)
    .add(
      pod('shop/web-1', { node: 'worker-1' }),
      budget('shop/standby-guard-pdb', { needs: 1, of: 1, app: 'web' }),
    );
  expect((await judge(cluster)).problems).toEqual(['drain-blocked-by-budget']);
});

it('lowers minAvailable over a bare pod, for which maxUnavailable would never allow an eviction', async () => {
  const cluster = atWorkers(9)
    .draining('worker-1', 8)
    .add(pod('shop/ledger-0', { node: 'worker-1' }), ledger);
  expect((await judge(cluster)).disruptive).toEqual([containing('{"minAvailable":0}')]);
});
