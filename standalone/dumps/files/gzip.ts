import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { type Bytes, CHUNK_BYTES, peek } from './bytes';
import { archiveFault, type Entry, type Meter } from './entry';

export const isGzip = (head: Buffer): boolean => head[0] === 0x1f && head[1] === 0x8b;

export async function* gunzipped(bytes: Bytes): Bytes {
  const source = Readable.from(bytes, { highWaterMark: 2 });
  try {
    yield* pipeline(source, createGunzip({ chunkSize: 4 * CHUNK_BYTES }), () => undefined);
  } catch (error) {
    throw archiveFault(error);
  }
}

/** Presents a `.gz` file inside a folder or an archive as the uncompressed file. Other entries are unchanged. */
export function withoutGzip(entry: Entry, meter: Meter): Entry {
  const path = entry.path.replace(/(?<=[^/])\.gz$/i, '');
  if (path === entry.path) return entry;
  async function* open(): Bytes {
    const { head, bytes, close } = await peek(entry.open());
    try {
      // A browser may unpack a download and keep its name.
      for await (const chunk of isGzip(head) ? gunzipped(bytes) : bytes) {
        meter.add({ bytes: chunk.length });
        yield chunk;
      }
    } finally {
      // gunzip lets go of its source later, and yauzl crashes if that happens while it reads the next entry.
      await close();
    }
  }
  return { path, onDisk: entry.onDisk, open };
}
