import { describe, expect, it } from 'vitest';
import { FAULTS } from '../../standalone/simulator/faults';
import { simulate } from '../../standalone/simulator/simulate';
import type { Diagnosis } from './diagnose';
import { diagnoseAt, seeds } from './testing/simulated';

/** For the faults that have no bound of their own. */
const ANY_FAULT_BY = 20;
const LASTS_LONGER = 25;
const TIME_TO_CLEAR = 3;
const MOMENT = 0.05;

const problems = ({ findings }: Diagnosis) => findings.filter(({ severity }) => severity !== 'info');
const named = ({ findings: [first] }: Diagnosis) =>
  first?.resources.map(({ kind, name }) => `${kind}/${name}`);

// The update can end without these, so they are checked as soon as the pools roll.
const BESIDE_THE_UPDATE = ['two-custom-pools', 'retarget-refused'];

describe.each(FAULTS.filter(({ clearsAfter }) => !clearsAfter))('$name, at a random moment,', (fault) => {
  const isBeside = BESIDE_THE_UPDATE.includes(fault.name);
  const by = fault.grace?.by ?? (isBeside ? 1 : ANY_FAULT_BY);

  it.each(seeds(4))(
    'is named first and alone within its bounds, and goes when it clears (seed %i)',
    async (seed) => {
      const simulation = simulate(fault.spec(seed, by + (isBeside ? 2 : LASTS_LONGER)));
      const start = simulation.faultStart!;
      for (let minute = 0; minute < (fault.grace?.noWarningBefore ?? 0); minute++) {
        expect(problems(await diagnoseAt(simulation, start + minute)), `${minute} minutes in`).toEqual([]);
      }

      const due = await diagnoseAt(simulation, start + by + MOMENT);
      expect(due.verdict).toBe(fault.grace?.verdict ?? (isBeside ? 'progressing' : 'stuck'));
      expect(named(due)).toEqual(expect.arrayContaining(simulation.culprits));
      expect(due.findings[0]!.steps).not.toEqual([]);
      expect(problems(due)).toHaveLength(1);

      const rule = due.findings[0]!.rule;
      const later = await diagnoseAt(simulation, simulation.faultEnd! - 1);
      expect(problems(later).map((finding) => finding.rule)).toEqual([rule]);

      const cleared = await diagnoseAt(simulation, simulation.recovered! + TIME_TO_CLEAR);
      expect(problems(cleared).map((finding) => finding.rule)).not.toContain(rule);
      expect(cleared.verdict).not.toBe('stuck');
    },
  );
});

it.each(FAULTS.filter(({ clearsAfter }) => clearsAfter))(
  '$name clears by itself and is only a note',
  async (fault) => {
    const simulation = simulate(fault.spec(1));
    const diagnosis = await diagnoseAt(simulation, simulation.faultStart! + 1);
    expect([diagnosis.verdict, diagnosis.update.stage]).toEqual(['progressing', 'release']);
    expect(diagnosis.findings[0]).toMatchObject({
      severity: 'info',
      title: expect.stringContaining('backup'),
    });
  },
);
