import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { pack } from 'tar-stream';
import { expect, it } from 'vitest';
import { Meter } from './files/entry';
import { HeldBytes } from './files/held-bytes';
import { LIMITS } from './limits';
import { fileOf, folderOf } from './testing/saved-files';
import { parseDocuments } from './text/parse-documents';

const MIB = 2 ** 20;
const START = 'apiVersion: v1\nkind: List\n';

/** gzip members may follow each other, so this is small and quick to make. */
const repeated = (start: string, filler: string, mebibytes: number) =>
  Buffer.concat([gzipSync(start), ...Array(mebibytes).fill(gzipSync(Buffer.alloc(MIB, filler)))]);

function aliasBomb(length: number) {
  const levels = Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} [${`*a${i}, `.repeat(9)}]`);
  return `${START}a0: &a0 [x]\n${levels.join('\n')}\n`;
}

function sparseFile() {
  const path = fileOf(START + '# filler\n'.repeat(10_000));
  truncateSync(path, LIMITS.fileBytes + 1);
  return path;
}

async function hugeTarEntry() {
  const archive = pack();
  archive.entry({ name: 'a.log', pax: { size: String(LIMITS.archiveBytes + 1) } } as never, 'x');
  archive.finalize();
  return fileOf(await buffer(archive));
}

it.each<[string, () => string | Promise<string>, RegExp]>([
  ['aliases that multiply', () => fileOf(aliasBomb(30)), /YAML aliases that grow it past the limit/],
  ['many documents with aliases', () => fileOf(aliasBomb(5).repeat(1000)), /YAML aliases that grow it/],
  ['an alias of itself', () => fileOf(`${START}items: &a [*a]\n`), /limit of 100 levels/],
  ['deep YAML', () => fileOf(`${START}items: ${'['.repeat(MIB)}`), /limit of 100 levels/],
  ['deep JSON', () => fileOf(`{"items": ${'['.repeat(MIB)}${']'.repeat(MIB)}}`), /limit of 100 levels/],
  [
    'a text too long for the heap',
    () => fileOf(repeated('{"items": [', '[],', 64)),
    /limit of Node's memory \(192 MiB\).*max-old-space-size/,
  ],
  ['many tiny values', () => fileOf(repeated('{"items": [', '{},', 16)), /limit of Node's memory/],
  ['a large file', sparseFile, /limit of 256 MiB for one file/],
  ['a file that unpacks to 8 GiB', () => fileOf(repeated(START, '# filler\n', 8192)), /limit of 256 MiB/],
  ['8 GiB of zeros', () => fileOf(repeated('', '\0', 8192)), /holds no Kubernetes objects/],
  ['a huge entry', hugeTarEntry, /limit of 500 GiB when unpacked/],
  ['deep folders', () => folderOf({ [`${'a/'.repeat(70)}b`]: '' }), /limit of 64 folders/],
])('refuses %s in little memory', async (_input, make, cause) => {
  const script = join(import.meta.dirname, 'testing/measure-open.ts');
  const capped = ['--max-old-space-size=192', '--import', 'tsx', script, await make()];
  const { message, megabytes } = JSON.parse((await promisify(execFile)(process.execPath, capped)).stdout);
  expect(message).toMatch(cause);
  expect(megabytes).toBeLessThan(500);
});

it('refuses too many values, whatever the memory', () => {
  expect(() => [...parseDocuments(`{"items": [${','.repeat(LIMITS.values + 1)}`)]).toThrow(
    'limit of 20,000,000 values',
  );
});

it('stops counting at the limit of entries', () => {
  const meter = new Meter();
  meter.add({ entries: LIMITS.entries });
  expect(() => meter.add({ entries: 1 })).toThrow('limit of 1,000,000 files');
});

it('gives back the files that it holds, until they pass the limit', () => {
  const held = new HeldBytes();
  const noise = randomBytes(20 * MIB);
  const small = [0, 1, 100_000, 100_000, 100_000, 0, 7].map((size) => randomBytes(size));
  const files = [noise, ...small, noise, ...small];
  const reads = files.map((file) => held.hold(file));
  expect(reads.map((read, index) => read().equals(files[index]))).not.toContain(false);
  expect(() => Array.from({ length: 12 }, () => held.hold(noise))).toThrow('unpack it and name the folder');
});
