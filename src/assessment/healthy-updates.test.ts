import { describe, expect, it } from 'vitest';
import { simulate, type ClusterSpec } from '../../standalone/simulator/simulate';
import { healthySpec, nodePoolSpec, pausedSpec } from '../../standalone/simulator/varied';
import { diagnoseAt, type Tamper, withState } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';
import { timekeeper } from './testing/timekeeper';

async function followHealthyUpdate(seed: number, tamper?: Tamper) {
  const simulation = simulate(healthySpec(seed));
  const [accepted, finished] = [simulation.milestones.accepted!, simulation.milestones.finished!];
  const best = new Map<string, number>();
  const times = timekeeper(simulation, seed);
  for (let minute = 0; minute <= simulation.minutes; minute++) {
    const { findings, verdict, percent, estimate, update, snapshot } = await diagnoseAt(
      simulation,
      minute,
      tamper,
    );
    times.look(minute, snapshot);
    const at = `at minute ${minute}`;
    expect(
      findings.filter(({ severity }) => severity !== 'info').map(({ title }) => title),
      at,
    ).toEqual([]);
    if (minute > accepted && minute < finished) {
      expect(verdict, at).toBe('progressing');
      expect(percent, at).toBeLessThan(100);
      expect(percent, at).toBeGreaterThanOrEqual(best.get(update.to!) ?? 0);
      expect(
        estimate!.minMinutes <= estimate!.likelyMinutes && estimate!.likelyMinutes <= estimate!.maxMinutes,
        at,
      ).toBe(true);
      best.set(update.to!, percent!);
    }
    if (minute > finished + 1) expect([verdict, percent], at).toEqual(['idle', 100]);
  }
  times.checkRecords();
}

describe('a healthy update, assessed every minute, raises no alarm, never runs backwards, and reaches 100 only at its end', () => {
  it.each(sweptSeeds(30, 200))('seed %i', (seed) => followHealthyUpdate(seed));

  it.each(sweptSeeds(5, 20))('seed %i, for a user who may not read MachineConfigs', (seed) =>
    followHealthyUpdate(seed + 120, withState('MachineConfig', 'forbidden')),
  );
});

describe.each([
  ['a paused pool', pausedSpec, 4],
  ["a NodePool's rollout", nodePoolSpec, 6],
] as const)(
  '%s never runs backwards, and leaves a true record',
  (_name, specOf: (seed: number) => ClusterSpec, sample) => {
    it.each(sweptSeeds(sample, 60))('seed %i', (seed) => {
      const simulation = simulate(specOf(seed));
      const times = timekeeper(simulation, seed);
      // The tab looks every 15 seconds, and other pages as seldom as every 2 minutes.
      const step = [0.25, 2, 1][seed % 3];
      for (let minute = 0; minute < simulation.milestones.finished! + 4; minute += step) times.look(minute);
      for (const record of times.checkRecords()) expect(record.timeline.length).toBeGreaterThan(1);
    });
  },
);
