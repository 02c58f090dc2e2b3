// How many real blocks the pre-flight check foresees, on random scenarios.
// DRAINS_FOLDER keeps the recordings, which take about half a minute each. DRAINS_SEEDS is as in 1-36,40.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isRecorded, missingPrograms, ORACLE, readRecording, record } from './oracle';
import { score } from './score';
import { printTable } from './table';

const PROJECT = join(__dirname, '../..');
const COMMAND = join(PROJECT, 'dist/cli/update-status.mjs');
const DEFAULT_SEEDS = '1-72';

function parseSeeds(text: string): number[] {
  const seeds = text.split(',').flatMap((range) => {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(range.trim()) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length > 0)) throw new Error(`DRAINS_SEEDS takes seeds and ranges, as in 1-36,40, not "${range}"`);
    return Array.from({ length }, (_, index) => Number(first) + index);
  });
  return [...new Set(seeds)];
}

function obstacleToRecording(): string | undefined {
  if (!existsSync(ORACLE)) return `there is no ${ORACLE}`;
  const missing = missingPrograms();
  return missing.length > 0 ? `PATH lacks ${missing.join(', ')} (see .ci/install-programs)` : undefined;
}

export async function benchDrains(): Promise<void> {
  const folder = process.env.DRAINS_FOLDER;
  if (!folder) {
    console.log('Drains: not measured, since DRAINS_FOLDER names no folder for the recordings');
    return;
  }
  const seeds = parseSeeds(process.env.DRAINS_SEEDS || DEFAULT_SEEDS);
  const due = seeds.filter((seed) => !isRecorded(folder, seed));
  if (due.length > 0) {
    const obstacle = obstacleToRecording();
    if (obstacle) {
      console.log(`Drains: not measured, since ${obstacle}`);
      return;
    }
    console.log(`Recording ${due.length} of ${seeds.length} scenarios in ${folder}`);
    await record(folder, due);
  }

  execFileSync('npm', ['run', '--silent', 'build', '--', 'cli'], { cwd: PROJECT, stdio: 'inherit' });
  printTable(
    seeds.map((seed) => {
      const recording = readRecording(folder, seed);
      return { seed, about: recording.about, ...score(COMMAND, recording) };
    }),
  );
}
