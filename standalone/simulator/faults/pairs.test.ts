import { expect, it } from 'vitest';
import { simulate } from '../simulate';
import { seeds } from '../testing/reading';
import { independentFaults } from './pairs';

const culpritsAt = (simulation, culprits, minute) =>
  simulation
    .objectsAt(minute)
    .filter(({ kind, metadata }) => culprits.includes(`${kind}/${metadata.name}`))
    .map(({ kind, metadata }) => [kind, metadata.name, metadata.annotations]);

it.each(seeds(30))('each of two independent faults leaves its culprits as when alone (seed %i)', (seed) => {
  const { both, alone } = independentFaults(seed);
  const together = simulate(both);
  const singles = alone.map(simulate);
  const minute = Math.max(...singles.map(({ faultStart }) => faultStart)) + 20;
  for (const single of singles) {
    const expected = culpritsAt(single, single.culprits, minute);
    expect(expected.length).toBeGreaterThanOrEqual(single.culprits.length);
    expect(culpritsAt(together, single.culprits, minute)).toEqual(expected);
  }
});
