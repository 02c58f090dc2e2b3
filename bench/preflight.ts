// How soon the pre-flight check answers on a large cluster, and what it reads.
import { build } from '../scripts/build/targets';
import { assess } from '../src/assessment/assess';
import { queryKey, type Snapshot } from '../src/cluster/snapshot';
import { MAX_WATCHES } from '../src/watch/watch-limit';
import type { ClusterReader } from '../standalone/cluster-reader';
import { english } from '../standalone/english';
import { gather } from '../standalone/gather';
import { startPreview } from '../standalone/preview/server';
import { simulate } from '../standalone/simulator/simulate';
import type { ClusterSpec } from '../standalone/simulator/spec';
import { launchChromium } from './browser/chromium';
import { cpuMs, medianOf, printFigure } from './figure';

const APPLICATIONS = { pods: 50_000, budgets: 2000, blocking: 50 };
const SPEC: ClusterSpec = {
  seed: 1,
  kind: 'idle',
  pools: [{ name: 'worker', nodes: 2000 }],
  paddedNodes: true,
  applications: APPLICATIONS,
};
const GOAL_SECONDS = 10;
const PODS_IN_A_BUDGET = 4;
/** With 2% of 500, pods are listed for each blocker. In every other case the whole namespace is listed. */
const BLOCKING_SHARES = [0.02, 0.1, 1];
const WARM_UPS = 2;
const RUNS = 7;

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

function checkBlockers(snapshot: Snapshot, now: number, expected: number): void {
  const findings = assess(snapshot, now, english).nextUpdate?.findings ?? [];
  const { length } = findings.filter(({ group }) => group === 'blocking');
  if (length !== expected) throw new Error(`It found ${length} blockers, not ${expected}.`);
}

async function benchCheck(): Promise<void> {
  const simulation = simulate(SPEC);
  const now = simulation.timeAt(0);
  const start = cpuMs();
  const snapshot = await gather(simulation.readerAt(0), now);
  checkBlockers(snapshot, now, APPLICATIONS.blocking);
  const value = (cpuMs() - start) / 1000;
  const pods = [...snapshot.values()].flatMap(({ query, items }) => (query.kind === 'Pod' ? items : []));
  const detail = `${snapshot.size} lists, with ${pods.length} pods; CPU time`;
  printFigure({ what: 'Reading and judging', value, goal: GOAL_SECONDS, unit: 's', detail });
}

/** Returns a function that gives the CPU time of one check, in milliseconds. */
async function crowdedNamespace(budgets: number, blockingShare: number): Promise<() => Promise<number>> {
  const blocking = budgets * blockingShare;
  const simulation = simulate({
    seed: 1,
    kind: 'idle',
    // Few nodes, since what both sizes have in common would flatter the ratio.
    pools: [{ name: 'worker', nodes: 20 }],
    applications: { pods: budgets * PODS_IN_A_BUDGET, budgets, blocking, perNamespace: budgets },
  });
  const now = simulation.timeAt(0);
  const answers = await gather(simulation.readerAt(0), now);
  const replies = new Map(Array.from(answers, ([key, answer]) => [key, JSON.stringify(answer)]));
  // Parsed anew, as a server's replies are. So no cache helps, and the simulator's own work is not timed.
  const list: ClusterReader['list'] = (query) =>
    Promise.resolve(JSON.parse(replies.get(queryKey(query)) ?? '') as never);
  return async () => {
    const start = cpuMs();
    checkBlockers(await gather({ ...simulation.readerAt(0), list }, now), now, blocking);
    return cpuMs() - start;
  };
}

async function benchOneNamespace(blockingShare: number): Promise<void> {
  const small = await crowdedNamespace(500, blockingShare);
  const large = await crowdedNamespace(5000, blockingShare);
  const pairs: [number, number][] = [];
  // The runs take turns, so that a busy spell slows both alike.
  for (let run = 0; run < WARM_UPS + RUNS; run++) pairs.push([await small(), await large()]);
  const median = (side: 0 | 1): number => medianOf(pairs.slice(WARM_UPS).map((pair) => pair[side]));
  printFigure({
    what: `5,000 budgets against 500, ${100 * blockingShare}% blocking`,
    value: median(1) / median(0),
    goal: 12,
    unit: 'x',
    detail: `${median(1).toFixed(0)} ms against ${median(0).toFixed(0)} ms of CPU, in one namespace`,
  });
}

async function benchTab(): Promise<void> {
  const browser = await launchChromium();
  if (!browser) {
    console.log('The tab: not measured, since there is no Chromium on the PATH');
    return;
  }
  await build('plugin', 'host');
  const scenarios = [{ id: 'large', title: 'Large', spec: SPEC, showAt: 0 }];
  const preview = await startPreview({
    host: '127.0.0.1',
    port: 0,
    source: { type: 'simulator', scenarios },
  });
  try {
    const page = await browser.newPage();
    let [open, most] = [0, 0];
    page.on('websocket', (socket) => {
      if (!socket.url().includes('/api/kubernetes/')) return;
      most = Math.max(most, ++open);
      socket.on('close', () => open--);
    });
    const start = performance.now();
    await page.goto(preview.url);
    await page
      .locator('[data-test="readiness-state"][data-state="blocked"][aria-busy="false"]')
      .waitFor({ timeout: 120_000 });
    const detail = 'from opening the page until every check is made';
    printFigure({ what: 'The tab', value: secondsSince(start), goal: GOAL_SECONDS, unit: 's', detail });
    printFigure({ what: 'Watches at once', value: most, goal: MAX_WATCHES });
  } finally {
    await browser.close();
    await preview.close();
  }
}

export async function benchPreflight(): Promise<void> {
  await benchCheck();
  for (const share of BLOCKING_SHARES) await benchOneNamespace(share);
  await benchTab();
}
