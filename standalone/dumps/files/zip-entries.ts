import { constants } from 'node:fs';
import yauzl from 'yauzl';
import { FileFault } from '../file-fault';
import type { Bytes } from './bytes';
import { archiveFault, type Entry, innerPath, linkEntry, type Meter } from './entry';

const isLink = ({ externalFileAttributes }: yauzl.Entry): boolean =>
  ((externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;

/**
 * yauzl refuses names such as `../dump` if it decodes them itself. They are harmless here, since nothing is
 * written.
 */
const OPTIONS = { decodeStrings: false };

const pathOf = ({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string =>
  innerPath(yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false));

async function* unpacked(archive: yauzl.ZipFile, file: yauzl.Entry, meter: Meter): Bytes {
  if (!file.canDecodeFileData())
    throw new FileFault('is not compressed with plain Deflate; unpack the archive and name the folder');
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
      ? yauzl.openPromise(source, OPTIONS)
      : yauzl.fromBufferPromise(source, OPTIONS));
    let announced = 0;
    for await (const file of archive.eachEntry()) {
      const [path, size] = [pathOf(file), file.uncompressedSize];
      meter.expect({ entries: archive.entryCount - meter.entries, bytes: (announced += size) - meter.bytes });
      meter.add({ entries: 1 });
      if (file.isEncrypted()) throw new FileFault('has a password; unpack it and name the folder');
      if (isLink(file)) yield linkEntry(path);
      else if (path !== '' && !path.endsWith('/'))
        yield { path, size, onDisk: false, open: () => unpacked(archive, file, meter) };
    }
  } catch (error) {
    throw archiveFault(error);
  }
}
