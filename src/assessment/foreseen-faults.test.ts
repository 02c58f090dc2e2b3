import { expect, it } from 'vitest';
import { english } from '../../standalone/english';
import { FAULTS } from '../../standalone/simulator/faults';
import { HAZARDS } from '../../standalone/simulator/faults/hazards';
import { minorOf } from '../../standalone/simulator/releases';
import { type ClusterSpec, simulate } from '../../standalone/simulator/simulate';
import { healthySpec, ordinarySpec } from '../../standalone/simulator/varied';
import { withSymptoms } from '../diagnosis/link';
import { diagnose } from './diagnose';
import { readAt } from './testing/simulated';
import { sweptSeeds } from './testing/sweep';

/** The check for the cluster's next target, made at minute 0, before any request. */
async function check(spec: ClusterSpec) {
  const simulation = simulate(spec);
  const { snapshot, now } = await readAt(simulation, 0);
  const { state, checks, findings } = diagnose(snapshot, now, english, { target: spec.to }).preflight!;
  const blockers = findings.filter(({ severity }) => severity !== 'info');
  const named = blockers
    .flatMap((finding) => withSymptoms(finding))
    .flatMap(({ resources }) => resources.map(({ kind, name }) => `${kind}/${name}`));
  return { state, checks, blockers, named, culprits: simulation.culprits };
}

const withSeeds = (names: string[]) =>
  names.flatMap((name) => sweptSeeds(1, 8).map((seed) => ({ name, seed: seed + name.length })));

const preexisting = FAULTS.filter((fault) => fault.preexisting);

it.each(withSeeds(preexisting.map(({ name }) => name)))(
  '$name is foreseen (seed $seed)',
  async ({ name, seed }) => {
    const { state, named, culprits } = await check(
      preexisting.find((fault) => fault.name === name)!.spec(seed),
    );
    expect(state).toBe('blocked');
    // A virtual machine is judged without its pod.
    expect(named).toEqual(
      expect.arrayContaining(culprits.filter((culprit) => !culprit.includes('virt-launcher'))),
    );
  },
);

it.each(withSeeds(Object.keys(HAZARDS)))(
  'hazard $name is found, with a remedy (seed $seed)',
  async ({ name, seed }) => {
    const cluster = ordinarySpec(seed);
    const to = `${minorOf(cluster.from!, 1)}.3`;
    const { state, blockers, named, culprits } = await check({
      ...cluster,
      to,
      kind: 'idle',
      hazards: [name],
    });
    expect(state).toBe('blocked');
    expect(named).toEqual(expect.arrayContaining(culprits));
    expect(blockers.filter(({ steps }) => steps.length === 0)).toEqual([]);
  },
);

it.each(sweptSeeds(20, 200))('a healthy cluster is ready, with every check made (seed %i)', async (seed) => {
  const { state, checks, blockers } = await check({ ...healthySpec(seed), kind: 'idle' });
  expect(blockers.map(({ title }) => title)).toEqual([]);
  expect(checks.filter((each) => each.state === 'unknown').map(({ id }) => id)).toEqual([]);
  expect(state).toBe('ready');
});
