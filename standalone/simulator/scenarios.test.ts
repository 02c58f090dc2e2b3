import { describe, expect, it } from 'vitest';
import { SCENARIOS } from './scenarios';
import { simulate } from './simulate';
import { minutesOf } from './testing/reading';

const TIMESTAMP = /\d{4}-\d\d-\d\dT[\d:]{8}Z/g;

describe('scenarios', () => {
  it('have ids of their own', () => {
    expect(new Set(SCENARIOS.map(({ id }) => id)).size).toBe(SCENARIOS.length);
  });

  it.each(SCENARIOS)(
    '$id opens while its fault lasts, and never tells of the future',
    ({ id, spec, showAt }) => {
      const simulation = simulate(spec);
      expect(showAt < (simulation.faultStart ?? 0)).toBe(id === 'blocker-ahead');
      expect(showAt).toBeLessThan(simulation.faultEnd ?? simulation.minutes);

      const checked = new Set();
      const flaws = minutesOf(simulation, 4.3).flatMap((minute) => {
        const objects = simulation.objectsAt(minute);
        const names = objects.map(({ kind, metadata }) => [kind, metadata.namespace, metadata.name].join());
        expect(new Set(names).size).toBe(names.length);
        const fresh = objects.filter((object) => !checked.has(object) && checked.add(object));
        return fresh.filter((object) => {
          // A deletion's timestamp includes the grace period.
          const text = JSON.stringify(object, (key, value) =>
            key === 'deletionTimestamp' ? undefined : value,
          );
          const stamps = text.match(TIMESTAMP) ?? [];
          return (
            /undefined|NaN|Infinity/.test(text) ||
            stamps.some((stamp) => Date.parse(stamp) > simulation.timeAt(minute))
          );
        });
      });
      expect(flaws).toEqual([]);
    },
  );
});
