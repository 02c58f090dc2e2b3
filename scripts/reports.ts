// npm run reports -- FOLDER: writes the JSON report of every sample cluster and of the simulator's sweeps.
// Run it before and after a change to the diagnosis, and compare the two folders.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { assess } from '../src/assessment/assess';
import type { ClusterReader } from '../standalone/cluster-reader';
import { toReport } from '../src/report/update-report';
import { openDump } from '../standalone/dumps/open-dump';
import { english } from '../standalone/english';
import { gather } from '../standalone/gather';
import { FAULTS } from '../standalone/simulator/faults';
import { HAZARDS } from '../standalone/simulator/faults/hazards';
import { simulate, type Simulation } from '../standalone/simulator/simulate';
import { healthySpec, ordinarySpec } from '../standalone/simulator/varied';

const SHARED = '../shared';
const SEEDS = [1, 2];
const HEALTHY_SEEDS = 12;
/** Before, within and past the grace periods. */
const MINUTES_OF_FAULT = [1, 7, 16, 31, 50];

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Name the folder to write the reports to.');
mkdirSync(folder, { recursive: true });

async function write(name: string, reader: ClusterReader, now: number, target?: string): Promise<void> {
  const report = toReport(assess(await gather(reader, now), now, english, { target }));
  writeFileSync(join(folder ?? '', `${name}.json`), `${JSON.stringify(report, null, 2)}\n`);
}

const writeAt = (name: string, simulation: Simulation, minute: number): Promise<void> =>
  write(name, simulation.readerAt(minute), simulation.timeAt(minute));

async function writeSamples(): Promise<void> {
  const files = existsSync(SHARED) ? readdirSync(SHARED, { recursive: true, encoding: 'utf8' }) : [];
  for (const file of files.filter((name) => basename(name) === 'expected.json')) {
    const cases = JSON.parse(readFileSync(join(SHARED, file), 'utf8')) as Record<
      string,
      { now: string; args?: string[] }
    >;
    for (const [name, { now, args = [] }] of Object.entries(cases)) {
      const dump = await openDump([join(SHARED, dirname(file), name)], { now: Date.parse(now) });
      const target = args.includes('--to') ? args[args.indexOf('--to') + 1] : undefined;
      await write(`${basename(dirname(file))}-${basename(name, '.json')}`, dump, Date.parse(now), target);
    }
  }
}

async function writeSweeps(): Promise<void> {
  for (const seed of SEEDS) {
    for (const fault of FAULTS) {
      const simulation = simulate(fault.spec(seed, 60));
      if (fault.preexisting) await writeAt(`fault-${fault.name}-${seed}-before`, simulation, 0);
      for (const minutes of MINUTES_OF_FAULT)
        await writeAt(
          `fault-${fault.name}-${seed}-${minutes}`,
          simulation,
          (simulation.faultStart ?? 0) + minutes,
        );
    }
    for (const name of Object.keys(HAZARDS))
      await writeAt(
        `hazard-${name}-${seed}`,
        simulate({ ...ordinarySpec(seed), kind: 'idle', hazards: [name] }),
        0,
      );
  }
  for (let seed = 1; seed <= HEALTHY_SEEDS; seed++) {
    const simulation = simulate(healthySpec(seed));
    for (let minute = 0; minute < 150; minute += 10)
      await writeAt(`healthy-${seed}-${minute}`, simulation, minute);
  }
}

writeSamples()
  .then(writeSweeps)
  .catch((error: unknown) => {
    console.error(error);
    process.exitCode = 1;
  });
