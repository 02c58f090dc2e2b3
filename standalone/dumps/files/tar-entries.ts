import { pipeline, Readable, type Writable } from 'node:stream';
import { extract } from 'tar-stream';
import type { Bytes } from './bytes';
import { archiveFault, type Entry, innerPath, linkEntry, type Meter } from './entry';

const BLOCK_BYTES = 512;

/** An archive cut between two files looks whole, except that it lacks the closing block of zeros. */
async function* untilEndMarker(bytes: Bytes, meter: Meter): Bytes {
  let tail = Buffer.alloc(0);
  for await (const chunk of bytes) {
    meter.add({ bytes: chunk.length });
    tail = Buffer.concat([tail, chunk.subarray(-BLOCK_BYTES)]).subarray(-BLOCK_BYTES);
    yield chunk;
  }
  if (tail.some((byte) => byte !== 0)) throw new Error('unexpected end');
}

/** Serializes reads through a generator, since gunzip may still be reading ahead when the rest of a file is skipped. */
async function* inTurn(bytes: Bytes): AsyncGenerator<Buffer> {
  yield* bytes;
}

export async function* tarEntries(bytes: Bytes, meter: Meter): AsyncIterable<Entry> {
  const archive = extract();
  const source = Readable.from(untilEndMarker(bytes, meter), { highWaterMark: 2 });
  // A failure destroys `archive` with its error, which the loop below then throws.
  pipeline(source, archive as unknown as Writable, () => undefined);
  try {
    for await (const file of archive) {
      const { name, type, size, linkname } = file.header;
      meter.add({ entries: 1 });
      meter.expect({ bytes: size });
      const path = innerPath(name);
      const chunks = inTurn(file as Bytes);
      // Without `return`, since a reader that stops early would end the whole archive.
      const content: Bytes = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
      if (type === 'file') yield { path, size, onDisk: false, open: () => content };
      // tar writes a file that it was given twice as a hard link to itself.
      else if (type === 'symlink' || (type === 'link' && linkname !== name)) yield linkEntry(path);
      while (!(await chunks.next()).done);
    }
  } catch (error) {
    throw archiveFault(error);
  }
}
