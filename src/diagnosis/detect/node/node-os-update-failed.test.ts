import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { containing, judge } from '../../../assessment/testing/judge';

const failure = (cause: string) =>
  `failed to update OS to example.com/os@sha256:abc : error running rpm-ostree: ${cause}`;

it('names the image that cannot be pulled', async () => {
  expect(
    await judge(atWorkers(20).applying('worker-1', 19).failed('worker-1', failure('manifest unknown'), 15)),
  ).toMatchObject({
    verdict: 'stuck',
    problems: ['node-os-update-failed'],
    detail: containing('example.com/os@sha256:abc'),
    evidence: [containing('manifest unknown')],
    disruptive: [containing('Mirror the whole release')],
  });
});

it('gives a hung transaction its own finding and remedy', async () => {
  const cluster = atWorkers(20)
    .failed('worker-0', failure('Transaction in progress'), 15)
    .failed('worker-1', failure('manifest unknown'), 15);
  expect((await judge(cluster)).all.map(({ disruptive }) => disruptive)).toEqual([
    ['oc debug node/worker-0 -- chroot /host systemctl restart rpm-ostreed'],
    [containing('Mirror the whole release')],
  ]);
});

it("does not age a new failure by the pool's older one", async () => {
  const cluster = atWorkers(40).applying('worker-1', 1).failed('worker-1', failure('timeout'), 30);
  expect((await judge(cluster.poolSays('worker', 'Degraded=True', { minutes: 1 }))).problems).toEqual([]);
});

it.each([
  [failure('No space left on device'), 'A disk is full.'],
  [
    'failed to update OS to example.com:5000/os/custom:v2 : manifest unknown',
    'apply example.com:5000/os/custom:v2.',
  ],
  ['error running rpm-ostree update --install usbguard: Packages not found', 'Packages not found'],
])('says what is wrong for %s', async (reason, words) => {
  expect((await judge(atWorkers(20).failed('worker-1', reason, 15))).detail).toContain(words);
});
