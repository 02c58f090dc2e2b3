import { describe, expect, it } from 'vitest';
import { simulate } from '../../standalone/simulator/simulate';
import { healthySpec } from '../../standalone/simulator/varied';
import { diagnoseAt, type Tamper, withState } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';

async function followHealthyUpdate(seed: number, tamper?: Tamper) {
  const simulation = simulate(healthySpec(seed));
  const [accepted, finished] = [simulation.milestones.accepted!, simulation.milestones.finished!];
  const best = new Map<string, number>();
  for (let minute = 0; minute <= simulation.minutes; minute++) {
    const { findings, verdict, percent, estimate, update } = await diagnoseAt(simulation, minute, tamper);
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
}

describe('a healthy update, assessed every minute, raises no alarm, never runs backwards, and reaches 100 only at its end', () => {
  it.each(sweptSeeds(30, 200))('seed %i', (seed) => followHealthyUpdate(seed));

  it.each(sweptSeeds(5, 20))('seed %i, for a user who may not read MachineConfigs', (seed) =>
    followHealthyUpdate(seed + 120, withState('MachineConfig', 'forbidden')),
  );
});
