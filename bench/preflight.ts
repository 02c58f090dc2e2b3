// How soon the pre-flight check answers on a large cluster, and what it reads.
import { build } from '../scripts/build/targets';
import { assess } from '../src/assessment/assess';
import { MAX_WATCHES } from '../src/watch/watch-limit';
import { english } from '../standalone/english';
import { gather } from '../standalone/gather';
import { startPreview } from '../standalone/preview/server';
import { simulate } from '../standalone/simulator/simulate';
import type { ClusterSpec } from '../standalone/simulator/spec';
import { launchChromium } from './browser/chromium';
import { printFigure } from './figure';

const APPLICATIONS = { pods: 50_000, budgets: 2000, blocking: 50 };
const SPEC: ClusterSpec = {
  seed: 1,
  kind: 'idle',
  pools: [{ name: 'worker', nodes: 2000 }],
  paddedNodes: true,
  applications: APPLICATIONS,
};
const GOAL_SECONDS = 10;

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

async function benchCheck(): Promise<void> {
  const simulation = simulate(SPEC);
  const now = simulation.timeAt(0);
  const start = performance.now();
  const snapshot = await gather(simulation.readerAt(0), now);
  const blocking = assess(snapshot, now, english).nextUpdate?.findings.filter(
    ({ group }) => group === 'blocking',
  );
  const value = secondsSince(start);
  if (blocking?.length !== APPLICATIONS.blocking)
    throw new Error(`It found ${blocking?.length ?? 0} blockers.`);
  const pods = [...snapshot.values()].flatMap(({ query, items }) => (query.kind === 'Pod' ? items : []));
  const detail = `${snapshot.size} lists, with ${pods.length} pods; no network`;
  printFigure({ what: 'Reading and judging', value, goal: GOAL_SECONDS, unit: 's', detail });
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
  await benchTab();
}
