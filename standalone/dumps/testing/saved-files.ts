import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { onTestFinished } from 'vitest';
import { ZipFile } from 'yazl';
import { CLUSTER_VERSION, NODES, OPERATORS, POOLS } from '../../../src/cluster/queries';
import { type Dump, openDump } from '../open-dump';

export type Files = Record<string, string | Buffer>;

/** Writes files into a folder that lasts as long as the test. */
export function folderOf(files: Files): string {
  const folder = mkdtempSync(join(tmpdir(), 'dump é '));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

export const fileOf = (content: string | Buffer, name = 'cluster.yaml') =>
  join(folderOf({ [name]: content }), name);

export function tarOf(files: Files): Promise<Buffer> {
  const archive = pack();
  for (const [name, content] of Object.entries(files)) archive.entry({ name }, content);
  archive.finalize();
  return buffer(archive);
}

export function zipOf(files: Files): Promise<Buffer> {
  const archive = new ZipFile();
  for (const [name, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), name);
  archive.end();
  return buffer(archive.outputStream);
}

export async function open(...paths: string[]) {
  const warnings: string[] = [];
  return { dump: await openDump(paths, { onWarning: (line) => warnings.push(line) }), warnings };
}

export const openBytes = (content: string | Buffer) =>
  openDump(['-'], { stdin: Readable.from([Buffer.from(content)]) });

export const mainSources = (dump: Dump) =>
  Promise.all([CLUSTER_VERSION, OPERATORS, NODES, POOLS].map((query) => dump.list(query)));

/** A source as `state: name, name`. */
export async function summary(dump: Dump, query: Parameters<Dump['list']>[0]) {
  const { state, items } = await dump.list(query);
  return `${state}: ${items.map(({ metadata }) => metadata.name).join(', ')}`.trim();
}
