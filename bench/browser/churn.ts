import { NODES } from '../../src/cluster/queries';
import type { Simulation } from '../../standalone/simulator/simulate';

const STEP_MINUTES = 1 / 120;

/** The speed at which a simulation, played from `start` for `seconds`, changes nodes at that rate. */
export function speedFor(simulation: Simulation, start: number, seconds: number, perSecond: number): number {
  let minute = start;
  let before = simulation.answerAt(NODES, minute).items;
  for (let changes = 0; changes < seconds * perSecond;) {
    minute += STEP_MINUTES;
    if (minute > simulation.minutes) throw new Error('The simulation ends before that many nodes change.');
    const now = simulation.answerAt(NODES, minute).items;
    changes += now.filter((node, index) => node !== before[index]).length;
    before = now;
  }
  return ((minute - start) * 60) / seconds;
}
