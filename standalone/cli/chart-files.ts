// For a command that runs from source. The build replaces this module with what it returns.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesUnder } from '../files-under';

/** The chart's files in base64, by path. */
export function chartFiles(): Record<string, string> {
  const chart = fileURLToPath(new URL('../../charts/update-status-plugin', import.meta.url));
  return Object.fromEntries(
    filesUnder(chart).map((name) => [name, readFileSync(path.join(chart, name), 'base64')]),
  );
}
