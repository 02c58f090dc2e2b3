import { createReadStream, statSync } from 'node:fs';
import { FileFault } from '../file-fault';
import { type Bytes, CHUNK_BYTES, collect, peek, type Peeked } from './bytes';
import type { Entries, Meter } from './entry';
import { folderEntries } from './folder-entries';
import { gunzipped, isGzip } from './gzip';

const hasMagic = (head: Buffer, magic: string, at = 0): boolean =>
  head.toString('latin1', at, at + magic.length) === magic;

const OTHER_ARCHIVES = {
  xz: '\xfd7zXZ',
  bzip2: 'BZh',
  zstd: '\x28\xb5\x2f\xfd',
  '7-Zip': '7z\xbc\xaf',
  RAR: 'Rar!',
  'zip, in several parts': 'PK\x07\x08',
};

const inner = async (outer: Peeked): Promise<Peeked> =>
  isGzip(outer.head) ? peek(gunzipped(outer.bytes)) : outer;

/** Detects the format from the content, since a file's name may be wrong. The libraries load only when needed. */
async function streamEntries(
  stream: Bytes,
  meter: Meter,
  file?: { path: string; size: number },
): Promise<Entries> {
  const outer = await peek(stream);
  // Twice, since a web server may compress a .tar.gz again on its way.
  const { head, bytes, close } = await inner(await inner(outer));
  const plainFile = isGzip(outer.head) ? undefined : file;

  if (hasMagic(head, 'ustar', 257)) return (await import('./tar-entries')).tarEntries(bytes, meter);
  if (hasMagic(head, 'PK\x03\x04') || hasMagic(head, 'PK\x05\x06')) {
    const source = plainFile?.path ?? (await collect(bytes));
    await close();
    return (await import('./zip-entries')).zipEntries(source, meter);
  }
  const [format] = Object.entries(OTHER_ARCHIVES).find(([, magic]) => hasMagic(head, magic)) ?? [];
  if (format) {
    await close();
    throw new FileFault(`is packed with ${format}; unpack it and name the folder`);
  }
  return [{ path: '', size: plainFile?.size, onDisk: false, open: () => bytes }];
}

/** The files of one input: a folder, an archive, a single file, or a stream of either of the last two. */
export async function inputEntries(
  input: string | Bytes,
  meter: Meter,
  warn: (line: string) => void,
): Promise<Entries> {
  if (typeof input !== 'string') return streamEntries(input, meter);
  const stats = statSync(input);
  if (stats.isDirectory()) return folderEntries(input, meter, warn);
  const stream = createReadStream(input, { highWaterMark: CHUNK_BYTES });
  return streamEntries(stream, meter, stats.isFile() ? { path: input, size: stats.size } : undefined);
}
