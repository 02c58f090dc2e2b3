// Runs the drain oracle, which drains every node of a real control plane and records which drains blocked.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { generateScenario } from './generate';

export const ORACLE = join(__dirname, '../../../shared/drain-oracle/oracle.mjs');
export const ORACLE_PROGRAMS = [
  'etcd',
  'kube-apiserver',
  'kube-controller-manager',
  'kube-scheduler',
  'oc',
  'openssl',
];
/** The oracle takes stillness for a block, so a machine that is too busy could fake one. */
const ORACLES_AT_ONCE = 2;

/** A drain that never ended. Pods are named `NAMESPACE/NAME`. */
export interface Block {
  node: string;
  pods: string[];
  /** What `oc adm drain` printed. */
  errors: string[];
  /** Each pod without a node, and the scheduler's reason. */
  pending: string[];
  /** The last refusals to create a pod. */
  notCreated: string[];
}

export interface Recording {
  about: string;
  /** The file that holds the objects from before the drains. */
  dump: string;
  /** The time at which to judge the dump. */
  now: string;
  blocked: Block[];
}

const scenarioFile = (folder: string, seed: number): string => join(folder, 'scenarios', `seed-${seed}.json`);
const resultFile = (folder: string, seed: number): string => join(folder, `seed-${seed}.result.json`);
const scenarioText = (seed: number): string => JSON.stringify(generateScenario(seed));

export function missingPrograms(): string[] {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return ORACLE_PROGRAMS.filter((program) => !folders.some((folder) => existsSync(join(folder, program))));
}

/** A recording does not count once the generator makes another scenario of its seed. */
export const isRecorded = (folder: string, seed: number): boolean =>
  [resultFile(folder, seed), scenarioFile(folder, seed)].every(existsSync) &&
  readFileSync(scenarioFile(folder, seed), 'utf8') === scenarioText(seed);

export function readRecording(folder: string, seed: number): Recording {
  const result = JSON.parse(readFileSync(resultFile(folder, seed), 'utf8')) as Omit<Recording, 'dump'>;
  return { ...result, dump: join(folder, `seed-${seed}.json`) };
}

export async function record(folder: string, seeds: number[]): Promise<void> {
  mkdirSync(join(folder, 'scenarios'), { recursive: true });
  for (const seed of seeds) {
    rmSync(resultFile(folder, seed), { force: true });
    writeFileSync(scenarioFile(folder, seed), scenarioText(seed));
  }
  const files = seeds.map((seed) => scenarioFile(folder, seed));
  const oracles = Array.from({ length: Math.min(ORACLES_AT_ONCE, files.length) }, (_, turn) => {
    const share = files.filter((_, index) => index % ORACLES_AT_ONCE === turn);
    // `true` stands in for the product, so that one recording can judge any build.
    const args = [ORACLE, '--out', folder, '--product', 'true', ...share];
    return spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'inherit'] });
  });
  await Promise.all(oracles.map((oracle) => once(oracle, 'close')));
  const failed = seeds.filter((seed) => !isRecorded(folder, seed));
  if (failed.length > 0) throw new Error(`The oracle did not record the seeds ${failed.join(', ')}`);
}
