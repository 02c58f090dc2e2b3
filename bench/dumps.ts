// How long the built command takes on a real must-gather, and on larger ones made from it.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { printFigure } from './figure';
import { filesIn, growToStuckDrain } from './large-gather';

const PROJECT = join(__dirname, '..');
const SAMPLE = join(PROJECT, '../shared/captures/must-gather-idle');
const COMMAND = join(PROJECT, 'dist/cli/update-status.mjs');
const LOG_BYTES = 2e9;
const PRINT_USAGE = `process.on('exit', () => console.error(JSON.stringify(process.resourceUsage())))`;

interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

/** What any reader must do: parse the nodes, and pass over the bytes of the lists of pods. */
const FLOOR = `
  const { readdirSync, readFileSync } = require('node:fs');
  const { load, FAILSAFE_SCHEMA: schema } = require('js-yaml');
  process.chdir(process.argv[1]);
  for (const path of readdirSync('.', { recursive: true }))
    if (path.includes('/core/nodes/')) load(readFileSync(path, 'utf8'), { schema });
    else if (path.endsWith('/core/pods.yaml')) readFileSync(path, 'utf8').includes('nodeName: none');`;

interface Goals {
  nodes: number;
  cpuSeconds: number;
  megabytes: number;
}

const LARGE: Goals = { nodes: 250, cpuSeconds: 3, megabytes: 250 };
const LARGEST: Goals = { nodes: 1000, cpuSeconds: 10, megabytes: 500 };
const FINDS_STUCK_DRAIN = '"rule": "drain-';

function timed(program: string, args: string[]): { seconds: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd: PROJECT,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

function costOfNode(args: string[], expected = ''): Cost {
  const { seconds, stdout, stderr } = timed(process.execPath, [
    '--import',
    `data:text/javascript,${PRINT_USAGE}`,
    ...args,
  ]);
  if (!stdout.includes(expected)) throw new Error(`The output lacks ${expected}`);
  const usage = JSON.parse(stderr.trim().split('\n').at(-1) ?? '') as NodeJS.ResourceUsage;
  return {
    seconds,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    megabytes: usage.maxRSS / 1000,
  };
}

const reportOn = (path: string) => (): Cost => costOfNode([COMMAND, 'report', path, '--json']);

const listingOf = (archive: string) => (): Cost => {
  const { seconds, stderr } = timed('bash', ['-c', 'TIMEFORMAT="%U %S"; time tar tzf "$0"', archive]);
  const [user = 0, system = 0] = stderr.split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: 0 };
};

function archiveOf(folder: string): string {
  const archive = `${folder}.tar.gz`;
  execFileSync('tar', ['czf', archive, '-C', dirname(folder), basename(folder)]);
  return archive;
}

/** The medians of runs that take turns, so that a busy spell slows both sides alike. */
function compare(runs: number, first: () => Cost, second: () => Cost): [Cost, Cost] {
  const pairs = Array.from({ length: runs }, () => [first(), second()] as const);
  const medianOf = (side: 0 | 1): Cost => {
    const sorted = (key: keyof Cost): number[] => pairs.map((pair) => pair[side][key]).sort((a, b) => a - b);
    const median = (key: keyof Cost): number => sorted(key)[Math.floor(runs / 2)] ?? NaN;
    const megabytes = Math.max(...sorted('megabytes'));
    return { seconds: median('seconds'), cpuSeconds: median('cpuSeconds'), megabytes };
  };
  return [medianOf(0), medianOf(1)];
}

/** Lines that compress about as well as a real log's, about ten to one. */
function logText(bytes: number): Buffer {
  const lines: string[] = [];
  for (let line = 0, size = 0; size < bytes; line++) {
    const time = new Date(1729777000000 + line * 37).toISOString();
    const id = (Math.imul(line, 2654435761) >>> 0).toString(16);
    const text = `${time} I1024 ${time.slice(11, 23)} 1 controller.go:${line % 400}] Finished syncing "rendered-${id}" for pool worker after ${line % 97}ms, nothing to do\n`;
    lines.push(text);
    size += text.length;
  }
  return Buffer.from(lines.join(''));
}

/** A log for each pod. That includes the machine config controller and daemons, whose logs are searched. */
function addLogs(dump: string): void {
  const pods = filesIn(dump)
    .filter((path) => path.endsWith('/core/pods.yaml'))
    .flatMap((list) =>
      Array.from(readFileSync(list, 'utf8').matchAll(/^ {4}name: (\S+)$/gm), ([, name = '']) =>
        join(dirname(list), '../pods', name),
      ),
    );
  const log = logText(LOG_BYTES / pods.length);
  for (const pod of pods) {
    const container = /^machine-config-(controller|daemon)/.exec(basename(pod))?.[0] ?? 'main';
    const logs = join(pod, container, container, 'logs');
    mkdirSync(logs, { recursive: true });
    writeFileSync(join(logs, 'current.log'), log);
  }
}

/** Nine more of every namespace, node and operator. */
function multiplyObjects(dump: string): void {
  const originals = filesIn(dump).filter((path) =>
    /\/(namespaces|core\/nodes|clusteroperators)\/[^/]+$/.test(path),
  );
  for (const path of originals)
    for (let copy = 1; copy < 10; copy++) {
      const name = basename(path, '.yaml');
      const newName = `copy${copy}-${name}`;
      const target = join(dirname(path), basename(path).replace(name, newName));
      cpSync(path, target, { recursive: true });
      const [field, files] = target.endsWith('.yaml') ? ['name', [target]] : ['namespace', filesIn(target)];
      for (const file of files.filter((each) => each.endsWith('.yaml')))
        writeFileSync(
          file,
          readFileSync(file, 'utf8').replaceAll(` ${field}: ${name}\n`, ` ${field}: ${newName}\n`),
        );
    }
}

function printRatio(what: string, [cost, base]: [Cost, Cost], goal: number): void {
  const times = `${cost.seconds.toFixed(2)} s against ${base.seconds.toFixed(2)} s`;
  const cpu = `CPU ${(cost.cpuSeconds / base.cpuSeconds).toFixed(2)} x`;
  printFigure({ what, value: cost.seconds / base.seconds, goal, unit: 'x', detail: `${times}; ${cpu}` });
}

function benchStuckDrain(dump: string, goals: Goals): void {
  growToStuckDrain(dump, goals.nodes);
  const report = (...options: string[]): Cost =>
    costOfNode([...options, COMMAND, 'report', dump, '--json'], FINDS_STUCK_DRAIN);
  const [cost, floor] = compare(3, report, () => costOfNode(['--eval', FLOOR, dump]));
  const what = `A stuck drain, ${goals.nodes} nodes`;
  const small = report('--max-old-space-size=512');
  printFigure({
    what: `${what}: CPU`,
    value: cost.cpuSeconds,
    goal: goals.cpuSeconds,
    unit: 's',
    detail: `floor ${floor.cpuSeconds.toFixed(2)} s`,
  });
  printFigure({
    what: `${what}: memory`,
    value: cost.megabytes,
    goal: goals.megabytes,
    unit: 'MB',
    detail: `floor ${floor.megabytes.toFixed(0)} MB; ${small.megabytes.toFixed(0)} MB with a 512 MB heap`,
  });
}

function benchArchive(dump: string, goals: Goals): void {
  const archive = archiveOf(dump);
  const report = (): Cost => costOfNode([COMMAND, 'report', archive, '--json'], FINDS_STUCK_DRAIN);
  const [cost, listing] = compare(3, report, listingOf(archive));
  const what = `The same as .tar.gz, ${goals.nodes} nodes`;
  printFigure({
    what: `${what}: CPU`,
    value: cost.cpuSeconds,
    goal: goals.cpuSeconds,
    unit: 's',
    detail: `${cost.seconds.toFixed(2)} s on the clock; tar tzf ${listing.cpuSeconds.toFixed(2)} s`,
  });
  printFigure({ what: `${what}: memory`, value: cost.megabytes, goal: goals.megabytes, unit: 'MB' });
}

async function withCopiesOfSample(measure: (copyOfSample: (name: string) => string) => void): Promise<void> {
  if (!existsSync(SAMPLE)) {
    console.log(`Dumps: not measured, since there is no ${SAMPLE}`);
    return;
  }
  execFileSync('npm', ['run', '--silent', 'build', '--', 'cli'], {
    cwd: PROJECT,
    stdio: 'inherit',
  });
  const scratch = await mkdtemp(join(tmpdir(), 'update-status-bench-'));
  try {
    measure((name) => {
      execFileSync('sh', ['-c', 'cp -R "$0" "$1" && chmod -R u+w "$1"', SAMPLE, join(scratch, name)]);
      return join(scratch, name);
    });
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export const benchDumps = (): Promise<void> =>
  withCopiesOfSample((copyOfSample) => {
    const [plain, logged, tenfold] = [copyOfSample('plain'), copyOfSample('logged'), copyOfSample('tenfold')];
    addLogs(logged);
    multiplyObjects(tenfold);
    const archive = archiveOf(logged);

    const folders = compare(9, reportOn(logged), reportOn(plain));
    const archives = compare(3, reportOn(archive), listingOf(archive));
    const { seconds, cpuSeconds } = folders[1];
    printFigure({
      what: 'Report on a must-gather',
      value: seconds,
      goal: 3,
      unit: 's',
      detail: `CPU ${cpuSeconds.toFixed(2)} s`,
    });
    printRatio('With 2 GB of logs, as a folder', folders, 1.2);
    printRatio('The same as .tar.gz, against tar tzf', archives, 1.5);
    printFigure({
      what: 'Most memory in those',
      value: Math.max(folders[0].megabytes, archives[0].megabytes),
      goal: 500,
      unit: 'MB',
    });
    printRatio('Ten times the objects', compare(5, reportOn(tenfold), reportOn(plain)), 12);
  });

export const benchLargeDumps = (): Promise<void> =>
  withCopiesOfSample((copyOfSample) => {
    benchStuckDrain(copyOfSample('large'), LARGE);
    const largest = copyOfSample('largest');
    benchStuckDrain(largest, LARGEST);
    benchArchive(largest, LARGEST);
  });
