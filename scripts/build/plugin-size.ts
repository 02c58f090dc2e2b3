import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

export interface Load {
  name: string;
  gzippedBytes: number;
  limit: number;
}

const MANIFEST = 'plugin-manifest.json';

/** What a browser downloads from a built plugin: on every console page, and on opening the tab. */
export function pluginLoads(folder: string): Load[] {
  const read = (file: string): Buffer => readFileSync(path.join(folder, file));
  const gzipped = (files: string[]): number =>
    files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0);
  const { loadScripts } = JSON.parse(read(MANIFEST).toString()) as { loadScripts: string[] };
  const code = readdirSync(folder).filter((file) => /\.(js|css)$/.test(file));
  return [
    { name: 'Without opening the tab', gzippedBytes: gzipped([MANIFEST, ...loadScripts]), limit: 10_000 },
    { name: 'With the tab', gzippedBytes: gzipped([MANIFEST, ...code]), limit: 200_000 },
  ];
}
