// What holds for any fault, on seeded simulated updates.
import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { FAULTS } from '../../standalone/simulator/faults';
import { independentFaults } from '../../standalone/simulator/faults/pairs';
import { simulate } from '../../standalone/simulator/simulate';
import { resourceKey } from '../cluster/resource';
import { queryKey } from '../cluster/snapshot';
import { blocksUpdate, SEVERITY_RANK } from '../diagnosis/grade/severity';
import { withSymptoms } from '../diagnosis/link';
import { USUAL_MINUTES } from '../diagnosis/waits';
import { unique } from '../shared/ordering';
import { diagnose } from './diagnose';
import { neededQueries } from './needed-queries';
import { diagnoseAt, withState } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';

const RANK = { idle: 0, paused: 0, progressing: 0, unknown: 1, slow: 2, stuck: 3 };

const LASTING = FAULTS.filter(({ clearsAfter }) => !clearsAfter);

it.each(sweptSeeds(15, 300))(
  'an independent fault lowers no verdict and drops no finding (seed %i)',
  async (seed) => {
    const { both, alone } = independentFaults(seed);
    const [together, ...singles] = [both, ...alone].map(simulate);
    const start = Math.max(...singles.map(({ faultStart }) => faultStart));
    for (const minute of [start + 12, start + 50]) {
      const combined = await diagnoseAt(together, minute);
      for (const single of singles) {
        const { verdict, findings } = await diagnoseAt(single, minute);
        expect(RANK[combined.verdict]).toBeGreaterThanOrEqual(RANK[verdict]);
        const [cause] = findings.filter(blocksUpdate);
        if (!cause) continue;
        const kept = combined.findings
          .flatMap((finding) => withSymptoms(finding))
          .filter(
            ({ rule, resources }) =>
              rule === cause.rule && resources.map(resourceKey).includes(resourceKey(cause.resources[0])),
          );
        const isAsGrave = kept.some(
          ({ severity }) => SEVERITY_RANK[severity] >= SEVERITY_RANK[cause.severity],
        );
        expect(isAsGrave, cause.title).toBe(true);
      }
    }
  },
);

/** A fault, from the minute by which it has to be called stuck. */
const due = (fault, seed) => {
  const simulation = simulate(fault.spec(seed, 200));
  // A pending request proves a fault while the node's reboot is still within its usual time.
  // That time counts from NotReady, which comes up to a minute after the reboot.
  const by = fault.name === 'certificate-requests' ? USUAL_MINUTES.reboot + 1 : (fault.grace?.by ?? 20);
  return { simulation, minute: simulation.faultStart + by + 0.05 };
};

const cases = LASTING.flatMap((fault) => sweptSeeds(1, 4).map((seed) => ({ fault, name: fault.name, seed })));

it.each(cases)(
  'withholding one source never makes $name read as progressing or idle (seed $seed)',
  async ({ fault, seed }) => {
    const { simulation, minute } = due(fault, seed);
    const whole = await diagnoseAt(simulation, minute);
    const kinds =
      whole.verdict === 'stuck' ? unique([...whole.snapshot.values()].map(({ query }) => query.kind)) : [];
    const reassured = [];
    for (const [index, kind] of kinds.entries()) {
      const state = ['forbidden', 'absent', 'failed'][(index + seed) % 3];
      const { verdict } = await diagnoseAt(simulation, minute, withState(kind, state));
      if (verdict === 'progressing' || verdict === 'idle') reassured.push(`${kind} ${state}`);
    }
    expect(reassured).toEqual([]);
  },
);

it.each(cases)(
  'an open drawer changes nothing in the diagnosis of $name (seed $seed)',
  async ({ fault, seed }) => {
    const { simulation } = due(fault, seed);
    // So early that the rules have yet to ask for what the drawer shows.
    const minute = simulation.faultStart + 1;
    const { snapshot, now, update, verdict, findings } = await diagnoseAt(simulation, minute);
    const focus = {
      node: (update.nodes.find(({ name }) => simulation.culprits.includes(`Node/${name}`)) ?? update.nodes[0])
        ?.name,
      operator: (
        update.operators.find(({ name }) => simulation.culprits.includes(`ClusterOperator/${name}`)) ??
        update.operators[0]
      ).name,
    };
    const answers = new Map(snapshot);
    for (let size = 0; size < answers.size;) {
      size = answers.size;
      for (const query of neededQueries(new Map(answers), now, focus))
        answers.set(queryKey(query), { query, ...simulation.answerAt(query, minute) });
    }
    expect(diagnose(answers, now, english)).toMatchObject({ verdict, findings });
  },
);
