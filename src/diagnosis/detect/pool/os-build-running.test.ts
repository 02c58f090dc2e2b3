import { expect, it } from 'vitest';
import { atWorkers } from '../../../assessment/testing/clusters';
import { CALM, containing, judge } from '../../../assessment/testing/judge';

const message = 'Pool is waiting for OS image build to complete (mosb: layered-1)';
const building = (minutes: number) =>
  atWorkers(minutes).poolSays('worker', 'Updating=True', { minutes, message });

it('is a note that says why no node moves', async () => {
  expect(await judge(building(25))).toMatchObject({ ...CALM, notes: ['os-build-running'] });
});

it('is slow, in one finding, when the build drags on', async () => {
  expect(await judge(building(60))).toMatchObject({
    verdict: 'slow',
    problems: ['os-build-running'],
    commands: [containing('target-machine-config-pool=worker')],
  });
});
