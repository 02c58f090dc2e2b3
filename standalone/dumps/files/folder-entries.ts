import { closeSync, constants, type Dirent, fstatSync, openSync, readdirSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { faultText, FileFault } from '../file-fault';
import { isSkippedFolder } from '../layouts';
import { LIMITS } from '../limits';
import { CHUNK_BYTES } from './bytes';
import { type Entry, linkEntry, type Meter } from './entry';

// Synchronous calls: a dump is thousands of small files, where a trip to the thread pool costs more than the read.
function* chunksOf(file: string, onSize: (size: number) => void): Iterable<Buffer> {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    const { size } = fstatSync(descriptor);
    onSize(size);
    for (;;) {
      const chunk = Buffer.allocUnsafe(Math.min(size + 1, CHUNK_BYTES));
      const length = readSync(descriptor, chunk);
      if (length === 0) return;
      yield chunk.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

function fileEntry(file: string, path: string): Entry {
  const open = (): Readable =>
    Readable.from(
      chunksOf(file, (size) => (entry.size = size)),
      { highWaterMark: 1 },
    );
  const entry: Entry = { path, onDisk: true, open };
  return entry;
}

/** The regular files below a folder. Links are never followed, and pipes and devices never opened. */
export function* folderEntries(top: string, meter: Meter, warn: (line: string) => void): Iterable<Entry> {
  function children(prefix: string): Dirent[] {
    try {
      return readdirSync(join(top, prefix), { withFileTypes: true });
    } catch (error) {
      if (prefix === '') throw error;
      warn(`${join(top, prefix)} ${faultText(error)}`);
      return [];
    }
  }

  function* walk(prefix: string, depth: number): Iterable<Entry> {
    if (depth > LIMITS.folderDepth)
      throw new FileFault(`is over the limit of ${LIMITS.folderDepth} folders inside each other`);
    const found = children(prefix);
    meter.add({ entries: found.length });
    for (const child of found) {
      const path = prefix + child.name;
      if (child.isFile()) yield fileEntry(join(top, path), path);
      else if (child.isSymbolicLink()) yield linkEntry(path);
      else if (child.isDirectory() && !isSkippedFolder(path)) yield* walk(`${path}/`, depth + 1);
    }
  }

  yield* walk('', 0);
}
