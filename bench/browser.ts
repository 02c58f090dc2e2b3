// What the production build costs a browser on large clusters, beside a tab that only watches the nodes.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Locator } from 'playwright-core';
import { simulate } from '../standalone/simulator/simulate';
import { type Builds, withBuilds } from './browser/builds';
import { speedFor } from './browser/churn';
import { showingTimes } from './browser/freshness';
import { drawerTimes, keystrokeTimes, type Load, loadOver } from './browser/measures';
import { type OpenTab, withTab } from './browser/open-tab';
import { medianOf, printFigure } from './figure';
import { largeCluster, midRollout, nodesText } from './large-cluster';

const CHANGES_PER_SECOND = 20;
const WARM_UP_SECONDS = 10;
const SECONDS = 20;
const FEWER_NODES = 500;
const LOAD_NODES = 2000;
const INPUT_NODES = 5000;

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
  const rates = [tab, floor].map(({ changesPerSecond }) => changesPerSecond.toFixed(1)).join(' and ');
  printFigure({
    what: `Main thread busy, ${nodesText(nodes)}`,
    value: tab.busyPercent / floor.busyPercent,
    goal: 2,
    unit: 'x',
    detail: `${tab.busyPercent.toFixed(2)}% against ${floor.busyPercent.toFixed(2)}%, at ${rates} changes a second`,
  });
  printFigure({
    what: `Long tasks in ${SECONDS} s, ${nodesText(nodes)}`,
    value: tab.longTasks.length,
    goal: 0,
    detail: [`the floor has ${floor.longTasks.length}`, ...tab.longTasks.map((ms) => `${ms} ms`)].join('; '),
  });
  printFigure({
    what: `Heap, ${nodesText(nodes)}`,
    value: tab.heapMegabytes / floor.heapMegabytes,
    goal: 1.25,
    unit: 'x',
    detail: `${tab.heapMegabytes.toFixed(1)} MB against ${floor.heapMegabytes.toFixed(1)} MB`,
  });
}

function printSlowest(what: string, goal: number, times: number[], floor?: number[]): void {
  const own = `the slowest of ${times.length}; median ${medianOf(times).toFixed(0)} ms`;
  const detail = floor ? `${own}; the floor's slowest ${Math.max(...floor).toFixed(0)} ms` : own;
  printFigure({ what, value: Math.max(...times), goal, unit: 'ms', detail });
}

async function benchLoad({ browser, plugin, floor }: Builds): Promise<void> {
  const measure = (folder: string): Promise<{ load: Load; times: number[] }> =>
    whileRolling(browser, folder, LOAD_NODES, async (tab) => ({
      load: await loadOver(SECONDS, tab),
      times: await showingTimes(tab),
    }));
  const [ours, least] = [await measure(plugin), await measure(floor)];
  printSlowest(`From a change to its showing, ${nodesText(LOAD_NODES)}`, 2000, ours.times, least.times);
  printLoads(LOAD_NODES, ours.load, least.load);
}

/** At the same rate of change, this shows how much of the load does not depend on the number of nodes. */
async function benchFewerNodes({ browser, plugin, floor }: Builds): Promise<void> {
  const measure = (folder: string): Promise<Load> =>
    whileRolling(browser, folder, FEWER_NODES, (tab) => loadOver(SECONDS, tab));
  const [tab, least] = [await measure(plugin), await measure(floor)];
  const nodes = nodesText(FEWER_NODES);
  printFigure({ what: `Main thread busy, ${nodes}`, value: tab.busyPercent / least.busyPercent, unit: 'x' });
  printFigure({
    what: `Heap above the floor, ${nodes}`,
    value: tab.heapMegabytes - least.heapMegabytes,
    unit: 'MB',
  });
}

const drawerLinks = ({ page }: OpenTab): Locator[] =>
  [0, 1, 2, 3, 4, 5, 6, 7].map((index) =>
    page.locator('[data-test="node-row"] [data-column="name"] a').nth(index),
  );

async function benchInput({ browser, plugin, floor }: Builds): Promise<void> {
  const ours = await whileRolling(browser, plugin, INPUT_NODES, async (tab) => ({
    keys: await keystrokeTimes(tab),
    drawers: await drawerTimes(tab, drawerLinks(tab)),
  }));
  const least = await whileRolling(browser, floor, INPUT_NODES, (tab) =>
    drawerTimes(
      tab,
      ours.drawers.map(() => tab.page.locator('[data-test="open-drawer"]')),
    ),
  );
  printSlowest(`A filter keystroke, ${nodesText(INPUT_NODES)}`, 100, ours.keys);
  printSlowest(`Opening a drawer, ${nodesText(INPUT_NODES)}`, 100, ours.drawers, least);
}

export const benchBrowser = (): Promise<void> =>
  withBuilds(async (builds) => {
    await benchLoad(builds);
    await benchFewerNodes(builds);
    await benchInput(builds);
  });
