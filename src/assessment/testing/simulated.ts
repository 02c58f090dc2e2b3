import { english } from '../../../standalone/english';
import { gather } from '../../../standalone/gather';
import { SCENARIOS } from '../../../standalone/simulator/scenarios';
import { simulate, type Simulation } from '../../../standalone/simulator/simulate';
import type { ObjectList, Query } from '../../cluster/snapshot';
import { assess } from '../assess';
import { diagnose } from '../diagnose';

/** Changes an answer on its way from the simulator. */
export type Tamper = (source: ObjectList, query: Query) => ObjectList;

/** Reads a simulated cluster with the queries that the tab would make. */
export async function readAt(simulation: Simulation, minute: number, tamper: Tamper = (source) => source) {
  const now = simulation.timeAt(minute);
  const reader = {
    ...simulation.readerAt(minute),
    list: async (query: Query) => tamper(simulation.answerAt(query, minute), query),
  };
  return { snapshot: await gather(reader, now), now };
}

/** For tests of judging. */
export async function diagnoseAt(simulation: Simulation, minute: number, tamper?: Tamper) {
  const { snapshot, now } = await readAt(simulation, minute, tamper);
  return diagnose(snapshot, now, english);
}

/** For tests of what is shown. */
export async function assessAt(
  simulation: Simulation,
  minute: number,
  tamper?: Tamper,
  options?: Parameters<typeof assess>[3],
) {
  const { snapshot, now } = await readAt(simulation, minute, tamper);
  return assess(snapshot, now, english, options);
}

export function scenario(id: string) {
  const found = SCENARIOS.find((candidate) => candidate.id === id);
  if (!found) throw new Error(`No scenario is called ${id}`);
  return { simulation: simulate(found.spec), showAt: found.showAt };
}

export function diagnoseScenario(id: string, tamper?: Tamper) {
  const { simulation, showAt } = scenario(id);
  return diagnoseAt(simulation, showAt, tamper);
}

export function assessScenario(id: string, tamper?: Tamper, options?: Parameters<typeof assess>[3]) {
  const { simulation, showAt } = scenario(id);
  return assessAt(simulation, showAt, tamper, options);
}

export const withState =
  (kind: string, state: ObjectList['state']): Tamper =>
  (source, query) =>
    query.kind === kind ? { state, items: [] } : source;

export const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);
