import { FileFault } from '../file-fault';
import { countText, LIMITS, sizeText } from '../limits';
import type { Bytes } from './bytes';

/** One file of an input. */
export interface Entry {
  /** Inside the input, with forward slashes. Empty when the input is the file itself. */
  path: string;
  /** Set if the size is known before the file is read. */
  size?: number;
  /** A file on disk can wait until it is needed; a part of a stream must be read before the next one. */
  onDisk: boolean;
  open: () => Bytes;
}

export type Entries = AsyncIterable<Entry> | Iterable<Entry>;

export interface Progress {
  entries: number;
  bytes: number;
}

/** Counts what one input holds, and stops at the limits. */
export class Meter implements Progress {
  entries = 0;
  bytes = 0;

  constructor(private readonly onProgress?: (progress: Progress) => void) {}

  /** Checks a size or a count that an archive announces, before any of it is read. */
  expect({ entries = 0, bytes = 0 }: Partial<Progress>): void {
    if (this.entries + entries > LIMITS.entries)
      throw new FileFault(`is over the limit of ${countText(LIMITS.entries)} files and folders`);
    if (this.bytes + bytes > LIMITS.archiveBytes)
      throw new FileFault(`is over the limit of ${sizeText(LIMITS.archiveBytes)} when unpacked`);
  }

  add({ entries = 0, bytes = 0 }: Partial<Progress>): void {
    this.expect({ entries, bytes });
    this.entries += entries;
    this.bytes += bytes;
    this.onProgress?.(this);
  }
}

/** A name in an archive, without the `/`, `./` or `../` of the path that was packed. */
export const innerPath = (name: string): string => name.replace(/^(\.{0,2}\/)+/, '');

export const linkEntry = (path: string): Entry => ({
  path,
  onDisk: true,
  open: () => {
    throw new FileFault('is a link, which is not followed');
  },
});

/** Turns an unpacking library's error into a message for the user. */
export function archiveFault(error: unknown): unknown {
  if (error instanceof FileFault || (error as NodeJS.ErrnoException).syscall) return error;
  const { message } = error as Error;
  const cause = /unexpected end|central directory record signature not found/i.test(message)
    ? 'is a cut-off archive'
    : `is a damaged archive (${message})`;
  return new FileFault(`${cause}; copy or download it again, or unpack what is left and name the folder`);
}
