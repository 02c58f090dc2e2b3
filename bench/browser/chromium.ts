import { existsSync } from 'node:fs';
import path from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Undefined where there is no Chromium on the PATH. */
export async function launchChromium(): Promise<Browser | undefined> {
  const executablePath = (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
    .find((file) => existsSync(file));
  return executablePath === undefined ? undefined : chromium.launch({ executablePath });
}
