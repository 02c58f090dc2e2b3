import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import type { OpenTab } from './open-tab';

/** Collects the durations of the browser's own performance entries, from now until the result is called. */
async function observe(page: Page, type: 'longtask' | 'event'): Promise<() => Promise<number[]>> {
  const durations = await page.evaluateHandle((entryType) => {
    const seen: number[] = [];
    const options = { type: entryType, durationThreshold: 16 };
    new PerformanceObserver((list) =>
      seen.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe(options);
    return seen;
  }, type);
  return () => durations.evaluate((seen) => seen.splice(0));
}

const HEAP_READINGS = 3;

/** The least of a few readings: a refresh that falls between the collection and the reading adds its garbage. */
export async function heapMegabytes({ devtools }: OpenTab): Promise<number> {
  const sizes: number[] = [];
  while (sizes.length < HEAP_READINGS) {
    await devtools.send('HeapProfiler.collectGarbage');
    sizes.push((await devtools.send('Runtime.getHeapUsage')).usedSize);
  }
  return Math.min(...sizes) / 1e6;
}

export interface Load {
  /** The share of the time that the main thread spent on tasks, by its CPU clock. */
  busyPercent: number;
  longTasks: number[];
  changesPerSecond: number;
  heapMegabytes: number;
}

export async function loadOver(seconds: number, tab: OpenTab): Promise<Load> {
  const { page, devtools, nodeChanges } = tab;
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const taskSeconds = async (): Promise<number> =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
      ?.value ?? NaN;
  const longTasks = await observe(page, 'longtask');
  const [tasksBefore, changesBefore] = [await taskSeconds(), nodeChanges()];
  await sleep(seconds * 1000);
  return {
    busyPercent: (100 * ((await taskSeconds()) - tasksBefore)) / seconds,
    changesPerSecond: (nodeChanges() - changesBefore) / seconds,
    longTasks: await longTasks(),
    heapMegabytes: await heapMegabytes(tab),
  };
}

const PAINT_WAIT_MS = 600;
/** The browser reports no event that is painted sooner. */
const QUICKEST_MS = 16;

/** For each action, the milliseconds from the input to the next paint. */
async function paintTimes(page: Page, actions: (() => Promise<unknown>)[]): Promise<number[]> {
  const events = await observe(page, 'event');
  const times: number[] = [];
  for (const act of actions) {
    await act();
    await sleep(PAINT_WAIT_MS);
    times.push(Math.max(QUICKEST_MS, ...(await events())));
  }
  return times;
}

export async function keystrokeTimes({ page }: OpenTab): Promise<number[]> {
  const filter = page.locator('[data-test="node-table"] input');
  await filter.focus();
  await sleep(PAINT_WAIT_MS);
  const times = await paintTimes(
    page,
    Array.from('worker-1234', (key) => () => page.keyboard.press(key)),
  );
  const rows = await page.locator('[data-test="node-row"]').count();
  if (rows !== 1) throw new Error(`The filter left ${rows} rows, not 1.`);
  await filter.clear();
  await sleep(PAINT_WAIT_MS);
  return times;
}

/** Opens and closes a drawer from each of the links. */
export async function drawerTimes({ page }: OpenTab, links: Locator[]): Promise<number[]> {
  const times: number[] = [];
  for (const link of links) {
    await link.hover();
    await sleep(PAINT_WAIT_MS);
    times.push(...(await paintTimes(page, [() => link.click()])));
    await page.locator('[data-test="close-drawer"]').click();
  }
  return times;
}
