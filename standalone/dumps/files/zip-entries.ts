import { constants } from 'node:fs';
import yauzl from 'yauzl';
import { FileFault } from '../file-fault';
import type { Bytes } from './bytes';
import { archiveFault, type Entry, linkEntry, type Meter } from './entry';

const isLink = ({ externalFileAttributes }: yauzl.Entry): boolean =>
  ((externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;

async function* unpacked(archive: yauzl.ZipFile, file: yauzl.Entry, meter: Meter): Bytes {
  try {
    for await (const chunk of (await archive.openReadStreamPromise(file)) as Bytes) {
      meter.add({ bytes: chunk.length });
      yield chunk;
    }
  } catch (error) {
    throw error instanceof FileFault ? error : new FileFault(`is damaged (${(error as Error).message})`);
  }
}

/** A zip archive has its index at the end, so it is read from a path or from memory, not from a stream. */
export async function* zipEntries(source: string | Buffer, meter: Meter): AsyncIterable<Entry> {
  try {
    const archive = await (typeof source === 'string'
      ? yauzl.openPromise(source)
      : yauzl.fromBufferPromise(source));
    let announced = 0;
    for await (const file of archive.eachEntry()) {
      const { fileName: path, uncompressedSize: size } = file;
      meter.expect({ entries: archive.entryCount - meter.entries, bytes: (announced += size) - meter.bytes });
      meter.add({ entries: 1 });
      if (file.isEncrypted()) throw new FileFault('has a password; unpack it and name the folder');
      if (isLink(file)) yield linkEntry(path);
      else if (!path.endsWith('/'))
        yield { path, size, onDisk: false, open: () => unpacked(archive, file, meter) };
    }
  } catch (error) {
    throw archiveFault(error);
  }
}
