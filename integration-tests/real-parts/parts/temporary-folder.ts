import { rmSync } from 'node:fs';
import { onTestFinished } from 'vitest';
import { newFolder } from './programs';

/** An empty folder that lasts until the test ends. */
export function temporaryFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}
