import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fingerprint } from './fingerprint';
import { withLock } from './lock';

interface Target {
  inputs: string[];
  except?: string[];
  /** Imports its bundler only when called, which keeps a check for staleness quick. */
  build(outDir: string): Promise<void>;
}

const COMMON_INPUTS = ['package.json', 'package-lock.json', 'tsconfig.json', 'scripts/build'];
const HOST_INPUTS = ['standalone/preview', 'src/cluster', 'src/findings'];
const WORK = 'dist/.work';

const TARGETS = {
  plugin: {
    inputs: ['src', 'locales', 'console-extensions.json', 'webpack.config.ts'],
    build: async (outDir) => (await import('./plugin')).buildPlugin(outDir),
  },
  host: {
    inputs: HOST_INPUTS,
    build: async (outDir) => (await import('./host')).buildHost(outDir, 17),
  },
  // For tests only, so it has a folder that the package leaves out.
  'host-react-18': {
    inputs: HOST_INPUTS,
    build: async (outDir) => (await import('./host')).buildHost(outDir, 18),
  },
  cli: {
    inputs: ['src', 'standalone', 'locales'],
    except: ['src/tab', 'src/watch', 'standalone/preview/host'],
    build: async (outDir) => (await import('./cli')).buildCli(outDir),
  },
} satisfies Record<string, Target>;

export type TargetName = keyof typeof TARGETS;

export const TARGET_NAMES = Object.keys(TARGETS) as TargetName[];

export const isTargetName = (name: string): name is TargetName => Object.hasOwn(TARGETS, name);

/** Builds dist/NAME, and says whether it did. A build that fails leaves the last one in place. */
export async function buildTarget(name: TargetName, { ifStale }: { ifStale: boolean }): Promise<boolean> {
  const target: Target = TARGETS[name];
  const outDir = `dist/${name}`;
  const stamp = `${WORK}/${name}.stamp`;
  const wanted = fingerprint([...COMMON_INPUTS, ...target.inputs], target.except);
  const isNeeded = (): boolean =>
    !ifStale || !existsSync(outDir) || !existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted;
  if (!isNeeded()) return false;

  mkdirSync(WORK, { recursive: true });
  await withLock(`${WORK}/${name}.lock`, async () => {
    // The process that held the lock may have built the same sources.
    if (!isNeeded()) return;
    const staging = path.resolve(WORK, name);
    rmSync(staging, { recursive: true, force: true });
    await target.build(staging);
    rmSync(outDir, { recursive: true, force: true });
    renameSync(staging, outDir);
    writeFileSync(stamp, wanted);
  });
  return true;
}
