// What the production build costs a browser on large clusters, beside a tab that only watches the nodes.
import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { buildPlugin } from '../scripts/build/plugin';
import { build } from '../scripts/build/targets';
import { simulate } from '../standalone/simulator/simulate';
import { launchChromium } from './browser/chromium';
import { speedFor } from './browser/churn';
import { drawerTimes, heapMegabytes, keystrokeTimes, type Load, loadOver } from './browser/measures';
import { type OpenTab, withTab } from './browser/open-tab';
import { medianOf, printFigure } from './figure';
import { largeCluster, midRollout, nodesText } from './large-cluster';

const PLUGIN = path.join(__dirname, '../dist/plugin');
const CHANGES_PER_SECOND = 20;
const WARM_UP_SECONDS = 10;
const SECONDS = 20;
/** The size for which the load and the heap have goals. */
const GOAL_NODES = 2000;
const WHOLE_UPDATE_STEPS = 24;
const SETTLING_STEPS = 8;
const STEP_MS = 2500;
const FIRST_MINUTE = 2;
const FLAT = 1.1;

/** Plays the middle of the workers' update at the benchmark's rate of change. */
function whileRolling<T>(
  browser: Browser,
  plugin: string,
  nodes: number,
  measure: (tab: OpenTab) => Promise<T>,
): Promise<T> {
  const simulation = simulate(largeCluster(nodes));
  const minute = midRollout(simulation);
  const speed = speedFor(simulation, minute, SECONDS, CHANGES_PER_SECOND);
  return withTab({ browser, plugin, nodes, minute: minute - (WARM_UP_SECONDS * speed) / 60 }, async (tab) => {
    await tab.control({ speed, paused: false });
    await sleep(WARM_UP_SECONDS * 1000);
    return measure(tab);
  });
}

function printLoads(nodes: number, tab: Load, floor: Load): void {
  const goal = (value: number): number | undefined => (nodes === GOAL_NODES ? value : undefined);
  const rates = [tab, floor].map(({ changesPerSecond }) => changesPerSecond.toFixed(1)).join(' and ');
  printFigure({
    what: `Main thread busy, ${nodesText(nodes)}`,
    value: tab.busyPercent / floor.busyPercent,
    goal: goal(2),
    unit: 'x',
    detail: `${tab.busyPercent.toFixed(2)}% against ${floor.busyPercent.toFixed(2)}%, at ${rates} changes a second`,
  });
  printFigure({
    what: `Long tasks in ${SECONDS} s, ${nodesText(nodes)}`,
    value: tab.longTasks.length,
    goal: goal(0),
    detail: [`the floor has ${floor.longTasks.length}`, ...tab.longTasks.map((ms) => `${ms} ms`)].join('; '),
  });
  printFigure({
    what: `Heap, ${nodesText(nodes)}`,
    value: tab.heapMegabytes / floor.heapMegabytes,
    goal: goal(1.25),
    unit: 'x',
    detail: `${tab.heapMegabytes.toFixed(1)} MB against ${floor.heapMegabytes.toFixed(1)} MB`,
  });
}

/** The heap as a whole update is played from its start, and once it is over. */
async function heapsOverUpdate(tab: OpenTab): Promise<number[]> {
  const { minutes } = simulate(largeCluster(GOAL_NODES));
  const speed = (minutes * 60_000) / (WHOLE_UPDATE_STEPS * STEP_MS);
  const samples: number[] = [];
  await tab.control({ minute: FIRST_MINUTE, speed, paused: false });
  for (let step = 0; step < WHOLE_UPDATE_STEPS + SETTLING_STEPS; step++) {
    await sleep(STEP_MS);
    samples.push(await heapMegabytes(tab));
  }
  return samples;
}

function printGrowth(what: string, [first = NaN, ...later]: number[], goal?: number): void {
  const last = later.at(-1) ?? NaN;
  const detail = `${last.toFixed(1)} MB against ${first.toFixed(1)} MB; at most ${Math.max(...later).toFixed(1)} MB`;
  printFigure({ what, value: last / first, goal, unit: 'x', detail });
}

async function benchWholeUpdate(browser: Browser, floor: string): Promise<void> {
  const setting = { browser, nodes: GOAL_NODES, minute: FIRST_MINUTE };
  await withTab({ ...setting, plugin: PLUGIN }, async (tab) => {
    const heaps = await heapsOverUpdate(tab);
    await tab.page.locator('[data-verdict="idle"]').waitFor();
    printGrowth('Heap after a whole update, against its start', heaps, FLAT);
    // A leak would grow again. Larger nodes and compiled code do not.
    const again = [...heaps.slice(-1), ...(await heapsOverUpdate(tab))];
    printGrowth('Heap after a second update, against the first', again, FLAT);
  });
  printGrowth(
    "The floor's heap after a whole update",
    await withTab({ ...setting, plugin: floor }, heapsOverUpdate),
  );
}

async function benchInput(browser: Browser): Promise<void> {
  const measures = { 'A filter keystroke': keystrokeTimes, 'Opening a drawer': drawerTimes };
  await whileRolling(browser, PLUGIN, 5000, async (tab) => {
    for (const [what, measure] of Object.entries(measures)) {
      const times = await measure(tab);
      const detail = `the slowest of ${times.length}; median ${medianOf(times)} ms`;
      printFigure({
        what: `${what}, ${nodesText(5000)}`,
        value: Math.max(...times),
        goal: 100,
        unit: 'ms',
        detail,
      });
    }
  });
}

export async function benchBrowser(): Promise<void> {
  await build('plugin', 'host');

  const browser = await launchChromium();
  if (!browser) {
    console.log('Browser: not measured, since there is no Chromium on the PATH');
    return;
  }
  const floor = await mkdtemp(path.join(tmpdir(), 'update-status-floor-'));
  try {
    await buildPlugin(floor, { UpdateStatusTab: '../bench/browser/FloorTab' });
    for (const nodes of [500, GOAL_NODES, 5000]) {
      const loadOf = (plugin: string): Promise<Load> =>
        whileRolling(browser, plugin, nodes, (tab) => loadOver(SECONDS, tab));
      printLoads(nodes, await loadOf(PLUGIN), await loadOf(floor));
    }
    await benchInput(browser);
    await benchWholeUpdate(browser, floor);
    console.log(
      `Chromium ${browser.version()}; load average ${loadavg()[1]?.toFixed(1) ?? ''} over 5 minutes`,
    );
  } finally {
    await browser.close();
    await rm(floor, { recursive: true, force: true });
  }
}
