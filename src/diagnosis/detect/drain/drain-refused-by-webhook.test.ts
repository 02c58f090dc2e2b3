import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';
import { ago, drainError, pod } from '../../../assessment/testing/objects';

const refused = (minutes: number) =>
  atWorkers(minutes + 1)
    .draining('worker-1', minutes)
    .add(
      drainError('worker-1', 'shop/db-0', 'admission webhook "guard.example.com" denied the request: busy'),
    );

const db = pod('shop/db-0', { node: 'worker-1' });

it('names the webhook and the pod, and folds the slow drain', async () => {
  expect(await judge(refused(35).add(db))).toMatchObject({
    verdict: 'stuck',
    problems: ['drain-refused-by-webhook'],
    chain: ['Node/worker-1', 'Pod/db-0'],
    detail: containing('guard.example.com'),
    symptoms: ['drain-slow'],
  });
});

it('does not need to read pods', async () => {
  expect((await judge(refused(20).without('Pod'))).problems).toEqual(['drain-refused-by-webhook']);
});

it('is calm at first, as a webhook may refuse while it moves the pod itself', async () => {
  expect(await judge(refused(4).add(db))).toMatchObject(CALM);
});

it('forgets the error once the pod has left', async () => {
  expect(await judge(refused(20))).toMatchObject({ ...CALM, notes: [] });
});

it('forgets a refusal once the pod has been evicted', async () => {
  const cluster = atWorkers(25)
    .draining('worker-1', 21)
    .add(
      pod('shop/web-1', { node: 'worker-1', metadata: { deletionTimestamp: ago(-1) } }),
      drainError('worker-1', 'shop/web-1', 'admission webhook "x.example.com" denied the request'),
    );
  expect((await judge(cluster)).problems).toEqual([]);
});
