import { mkdtemp, rm } from 'node:fs/promises';
import { loadavg, tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { buildPlugin } from '../../scripts/build/plugin';
import { build } from '../../scripts/build/targets';
import { launchChromium } from './chromium';

export interface Builds {
  browser: Browser;
  /** The folders of the production build, and of the tab that it is compared with. */
  plugin: string;
  floor: string;
}

export async function withBuilds(measure: (builds: Builds) => Promise<void>): Promise<void> {
  await build('plugin', 'host');

  const browser = await launchChromium();
  if (!browser) {
    console.log('Browser: not measured, since there is no Chromium on the PATH');
    return;
  }
  const floor = await mkdtemp(path.join(tmpdir(), 'update-status-floor-'));
  try {
    await buildPlugin(floor, { UpdateStatusTab: '../bench/browser/FloorTab' });
    await measure({ browser, plugin: path.join(__dirname, '../../dist/plugin'), floor });
    console.log(
      `Chromium ${browser.version()}; load average ${loadavg()[1]?.toFixed(1) ?? ''} over 5 minutes`,
    );
  } finally {
    await browser.close();
    await rm(floor, { recursive: true, force: true });
  }
}
