// npm run docs:screenshots: remakes the pictures in docs/images. It needs Chromium on the PATH.
import { launchChromium } from '../bench/browser/chromium';
import { startPreview } from '../standalone/preview/server';
import { SCENARIOS } from '../standalone/simulator/scenarios';
import { build } from './build/targets';

const PICTURES = [
  { name: 'stuck', scenario: 'drain-blocked', theme: 'light', shows: 'stuck' },
  { name: 'healthy', scenario: 'healthy', theme: 'dark', shows: 'progressing' },
  { name: 'preflight', scenario: 'idle-drains-blocked', theme: 'light', shows: 'idle' },
] as const;

const VIEWPORT = { width: 1200, height: 1100 };
const HEIGHT = 760;
const MARGIN = 16;
/** For the evidence to arrive, and the bars to stop growing. */
const SETTLE_MS = 3000;

async function main(): Promise<void> {
  await build('plugin', 'host');
  const browser = await launchChromium();
  if (!browser) throw new Error('There is no Chromium on the PATH.');
  for (const { name, scenario, theme, shows } of PICTURES) {
    const scenarios = SCENARIOS.filter(({ id }) => id === scenario);
    const preview = await startPreview({
      host: '127.0.0.1',
      port: 0,
      source: { type: 'simulator', scenarios },
    });
    const page = await browser.newPage({ viewport: VIEWPORT, colorScheme: theme, timezoneId: 'UTC' });
    await page.goto(preview.url);
    await page.locator(`[data-verdict="${shows}"]`).waitFor();
    await page.waitForTimeout(SETTLE_MS);
    const tab = await page.locator('[data-test="update-status"]').boundingBox();
    await page.screenshot({
      path: `docs/images/${name}.png`,
      clip: tab
        ? { x: tab.x - MARGIN, y: tab.y - MARGIN, width: tab.width + 2 * MARGIN, height: HEIGHT }
        : undefined,
    });
    await page.close();
    await preview.close();
  }
  await browser.close();
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
});
