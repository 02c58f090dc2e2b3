// Whether the tab's heap grows over a whole update, beside a tab that only watches the nodes.
import { setTimeout as sleep } from 'node:timers/promises';
import { simulate } from '../standalone/simulator/simulate';
import { type Builds, withBuilds } from './browser/builds';
import { heapMegabytes } from './browser/measures';
import { type OpenTab, withTab } from './browser/open-tab';
import { printFigure } from './figure';
import { largeCluster } from './large-cluster';

const NODES = 2000;
const WHOLE_UPDATE_STEPS = 24;
const SETTLING_STEPS = 8;
const STEP_MS = 2500;
const FIRST_MINUTE = 2;
const FLAT = 1.1;

/** The heap as a whole update is played from its start, and once it is over. */
async function heapsOverUpdate(tab: OpenTab): Promise<number[]> {
  const { minutes } = simulate(largeCluster(NODES));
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

async function measure({ browser, plugin, floor }: Builds): Promise<void> {
  const setting = { browser, nodes: NODES, minute: FIRST_MINUTE };
  await withTab({ ...setting, plugin }, async (tab) => {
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

export const benchHeap = (): Promise<void> => withBuilds(measure);
