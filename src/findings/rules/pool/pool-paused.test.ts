import { expect, it } from 'vitest';
import { atWorkers } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';

const paused = (minutes: number) => atWorkers(minutes).poolSpec('worker', { paused: true });

it('is paused, never stuck, however long it lasts', async () => {
  expect(await judge(paused(5000))).toMatchObject({
    verdict: 'paused',
    problems: [],
    title: 'Pool worker is paused',
    detail: containing('3 nodes'),
    disruptive: [containing('"paused":false')],
  });
});

it('is still progressing while a node that had begun carries on', async () => {
  expect(await judge(paused(6).rebooting('worker-0', 2))).toMatchObject({ ...CALM, notes: ['pool-paused'] });
});

it('does not blame a cordon in a paused pool', async () => {
  expect(await judge(paused(60).cordoned('worker-1', 600))).toMatchObject({
    verdict: 'paused',
    problems: [],
  });
});
