import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, judge } from '../../../assessment/testing/judge';
import { budget, drainError, pod } from '../../../assessment/testing/objects';

const draining = (minutes: number) =>
  atWorkers(minutes + 1)
    .draining('worker-1', minutes)
    .add(pod('shop/web-1', { node: 'worker-1' }));

it('names the pods that are left, and proves nothing', async () => {
  expect(await judge(draining(20))).toMatchObject(CALM);
  expect(await judge(draining(35))).toMatchObject({
    verdict: 'slow',
    problems: ['drain-slow'],
    chain: ['Node/worker-1', 'Pod/web-1'],
  });
});

it('goes by the drain errors where pods may not be read, and says so', async () => {
  const cluster = draining(20)
    .without('Pod')
    .add(drainError('worker-1', 'shop/web-1', 'global timeout reached'));
  const { verdict, chain, detail } = await judge(cluster);
  expect({ verdict, chain }).toEqual({ verdict: 'stuck', chain: ['Node/worker-1', 'Pod/web-1'] });
  expect(detail).toMatch(/PodDisruptionBudget is the likely cause.*You do not have permission to read Pod/);
});

it('says when budgets may not be read', async () => {
  const { detail } = await judge(draining(35).without('PodDisruptionBudget'));
  expect(detail).toContain('You do not have permission to read PodDisruptionBudget');
});

it('goes by the drain errors where only the budgets may not be read', async () => {
  const cluster = draining(20)
    .without('PodDisruptionBudget')
    .add(drainError('worker-1', 'shop/web-1', 'global timeout reached'));
  expect(await judge(cluster)).toMatchObject({ verdict: 'stuck', problems: ['drain-slow'] });
});

it.each(['Pod', 'PodDisruptionBudget'] as const)(
  'cannot vouch for a long drain when %s is forbidden',
  async (kind) => {
    expect(await judge(draining(3).without(kind))).toMatchObject(CALM);
    expect(await draining(20).without(kind).diagnose()).toMatchObject({
      verdict: 'unknown',
      percent: expect.any(Number),
      estimate: undefined,
    });
  },
);

it('stays apart from the blocked drain of another node', async () => {
  const cluster = draining(35)
    .draining('worker-2', 35)
    .add(pod('bank/vault-0', { node: 'worker-2' }), budget('bank/vault', { needs: 1, of: 1 }));
  const { problems, all } = await judge(cluster);
  expect(problems).toEqual(['drain-blocked-by-budget', 'drain-slow']);
  expect(all[1]?.chain).toEqual(['Node/worker-1', 'Pod/web-1']);
});

it.each([
  ['shop/web-1', 'This pod has more than one PodDisruptionBudget'],
  [
    'vms/virt-launcher-db',
    'admission webhook "kubevirt.io" denied the request: VMI db is not live-migratable',
  ],
])('is stuck at once when the error about %s is final, though no pod can be read', async (id, cause) => {
  const cluster = atWorkers(6)
    .draining('worker-1', 5)
    .without('Pod')
    .add(drainError('worker-1', id, cause));
  expect(await judge(cluster)).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-slow'],
    detail: expect.stringContaining(cause),
  });
});
