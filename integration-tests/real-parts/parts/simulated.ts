import { SCENARIOS } from '../../../standalone/simulator/scenarios';
import { simulate } from '../../../standalone/simulator/simulate';

/** A scenario's cluster by the minute, which defaults to the one that shows it best. */
export function simulation(id: string) {
  const scenario = SCENARIOS.find((each) => each.id === id);
  if (!scenario)
    throw new Error(`No scenario "${id}". There are: ${SCENARIOS.map((each) => each.id).join(', ')}`);
  const cluster = simulate(scenario.spec);
  const at = (minute = scenario.showAt) => ({
    objects: cluster.objectsAt(minute),
    now: cluster.timeAt(minute),
    reader: cluster.readerAt(minute),
  });
  return Object.assign(at, { minutes: cluster.minutes });
}
