import { readdirSync, statSync } from 'node:fs';
import path from 'node:path';

/** The files at any depth of a folder: relative to it, with forward slashes, and sorted. */
export const filesUnder = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(path.join(folder, name)).isFile())
    .map((name) => name.replaceAll(path.sep, '/'))
    .sort();
