import { expect, it } from 'vitest';
import { atWorkers } from '../../testing/clusters';
import { CALM, containing, judge } from '../../testing/judge';

const paused = (minutes: number) => atWorkers(minutes).poolSpec('worker', { paused: true });

it('is paused, never stuck, however long it lasts', async () => {
  expect(await judge(paused(5000))).toMatchObject({
    verdict: 'paused',
    problems: [],
    title: 'MachineConfigPool worker is paused',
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

it('says to stay paused between the two halves of a control-plane-only update', async () => {
  const cluster = atWorkers(60).poolSpec('worker', { paused: true }).versionSpec({ channel: 'eus-4.22' });
  const steps = async () => (await cluster.diagnose()).findings[0].steps;
  expect(await steps()).toMatchObject([{ disruptive: true }]);
  cluster.get('ClusterVersion', 'version').status.history[1].version = '4.19.9';
  cluster.versionSpec({ channel: 'eus-4.21' });
  expect(await steps()).toMatchObject([
    { text: expect.stringContaining('Keep them paused') },
    { alternative: true },
  ]);
});
