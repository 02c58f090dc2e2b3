import { describe, expect, it } from 'vitest';
import { english } from '../../standalone/english';
import type { Simulation } from '../../standalone/simulator/simulate';
import { assess, lookAt } from '../assessment/assess';
import { assessAt, readAt, scenario, withState } from '../assessment/testing/simulated';
import { MINUTE } from '../shared/time';
import { toReport } from '../report/update-report';
import type { Seen } from './seen';

async function seenAt(simulation: Simulation, minutes: number[]) {
  let seen: Seen | undefined;
  for (const minute of minutes) {
    const { snapshot, now } = await readAt(simulation, minute);
    seen = lookAt(seen, snapshot, now);
  }
  return seen;
}

describe('a node that is back from its reboot', () => {
  const { simulation } = scenario('healthy');
  // The last of its pool, so that no peer still runs the old software.
  const { from, until } = simulation.truth.work.get('Node/master-2')!;
  const drawerWith = async (seen?: Seen) =>
    (await assessAt(simulation, until - 0.3, undefined, { seen, focus: { node: 'master-2' } })).details;

  it('stays past its reboot, and keeps what it ran before', async () => {
    expect(await drawerWith()).toMatchObject({ row: { phase: 'applying' }, software: { before: undefined } });
    expect(await drawerWith(await seenAt(simulation, [from + 1, until - 1]))).toMatchObject({
      row: { phase: 'finishing' },
      software: { before: { kubeletVersion: 'v1.33.5' }, after: { kubeletVersion: 'v1.34.2' } },
    });
  });

  it('takes nothing from a memory of another cluster, another update or a later time', async () => {
    const seen = (await seenAt(simulation, [from + 1, until - 1]))!;
    const others = [
      { ...seen, of: `other-${seen.of}` },
      { ...seen, of: `${seen.of}0` },
      { ...seen, at: seen.at + 30 * MINUTE },
    ];
    for (const other of others) expect(await drawerWith(other)).toEqual(await drawerWith());
  });

  it('is not taken to be done while the nodes cannot be read', async () => {
    const seen = await seenAt(simulation, [from + 1]);
    const { snapshot, now } = await readAt(simulation, from + 2, withState('Node', 'failed'));
    expect(lookAt(seen, snapshot, now)).toBe(seen);
  });
});

describe('a pause', () => {
  const { simulation, showAt } = scenario('paused-and-resumed');
  const [{ from, until }] = simulation.truth.pauses.get('worker')!;
  const recordWith = async (looks: number[]) =>
    (await assessAt(simulation, simulation.minutes, undefined, { seen: await seenAt(simulation, looks) }))
      .lastUpdate!;

  it('is in the record, and is no part of the next turn', async () => {
    const { pauses, nodes } = await recordWith([from + 20, until - 1, until + 1]);
    expect(pauses.map((one) => [one.pool, (one.endedAt! - one.startedAt!) / MINUTE])).toEqual([
      ['worker', 45],
    ]);
    expect(nodes.slowest.find(({ name }) => name === 'worker-2')!.minutes).toBeCloseTo(7, 0);
  });

  it('has no end if the tab was closed then', async () => {
    const { pauses, nodes } = await recordWith([from + 20, until + 15]);
    expect(pauses).toMatchObject([{ pool: 'worker', endedAt: undefined }]);
    expect(nodes.untimed).toContain('worker-2');
  });

  it('leaves the next node untimed if nobody saw it', async () => {
    const { lastUpdate } = toReport(await assessAt(simulation, simulation.minutes));
    expect(lastUpdate).toMatchObject({ pauses: [], untimed: { nodes: 1 } });
  });

  it('leaves only the time of the remaining nodes', async () => {
    const minutesIn = async (one: Simulation, minute: number) =>
      (await assessAt(one, minute)).nextUpdate!.estimate!.pools.at(-1)!.minutes;
    const share = (await minutesIn(simulation, showAt)) / (await minutesIn(simulation, 0));
    expect(share).toBeCloseTo(4 / 6, 1);
  });
});

describe.each(['hosted-in-place', 'hosted-replace'])('the rollout of %s', (id) => {
  const { simulation } = scenario(id);
  const end = simulation.milestones.finished!;

  it('has a known start only if that was seen', async () => {
    const seen = await seenAt(simulation, [0.4, 0.6]);
    expect(await assessAt(simulation, 8, undefined, { seen })).toMatchObject({ isStartKnown: true });
    expect(await assessAt(simulation, 8)).toMatchObject({ isStartKnown: false });
  });

  it('is said to have finished, and is in the record', async () => {
    const assessment = await assessAt(simulation, end + 0.1);
    expect(assessment.headline).toBe('The NodePool rollout of apps has finished');
    const { pools, finishedAt } = toReport(assessment).lastUpdate!;
    expect(pools).toEqual([{ pool: 'apps', startedAt: null, endedAt: finishedAt }]);
    expect(Math.abs(Date.parse(finishedAt!) - simulation.timeAt(end))).toBeLessThan(3 * MINUTE);
  });

  it('is old news after some days', async () => {
    const { snapshot, now } = await readAt(simulation, end + 1);
    expect(assess(snapshot, now + 4 * 24 * 60 * MINUTE, english).headline).toBe('No update is in progress');
  });
});

it('blames no read while a replacement awaits its first node', async () => {
  expect(await assessAt(scenario('hosted-replace').simulation, 2)).toMatchObject({
    headline: 'NodePool apps is waiting for its first new node',
    noEstimateReason: 'No estimate until a new node has joined',
  });
});

it('tells of the update that ended before a request that is refused', async () => {
  const { simulation } = scenario('retarget-refused');
  expect(await assessAt(simulation, simulation.milestones.finished! + 1)).toMatchObject({
    headline: 'The update to 4.21.3 has ended, and the one to 4.23.1 cannot start',
    lastUpdate: { to: '4.21.3', isRecent: true },
  });
});
