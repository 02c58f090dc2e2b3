import { FileFault } from '../file-fault';
import { LIMITS, sizeText } from '../limits';

export type Bytes = AsyncIterable<Buffer>;

/** Large chunks keep the cost of passing over gigabytes of logs close to that of unpacking them. */
export const CHUNK_BYTES = 256 * 1024;

const HEAD_BYTES = 64 * 1024;

export interface Peeked {
  head: Buffer;
  /** Everything, the head included. */
  bytes: Bytes;
  /** Lets go of the stream without reading on. */
  close: () => Promise<void>;
}

/** Looks at the start of a stream without using it up. */
export async function peek(stream: Bytes): Promise<Peeked> {
  const iterator = stream[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  let length = 0;
  while (length < HEAD_BYTES) {
    const next = await iterator.next();
    if (next.done) break;
    first.push(next.value);
    length += next.value.length;
  }
  const close = async (): Promise<void> => {
    await iterator.return?.();
  };
  async function* replay(): Bytes {
    try {
      yield* first;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head: Buffer.concat(first, Math.min(length, HEAD_BYTES)), bytes: replay(), close };
}

export function checkFileSize(size: number): void {
  if (size > LIMITS.fileBytes)
    throw new FileFault(`is over the limit of ${sizeText(LIMITS.fileBytes)} for one file`);
}

export async function collect(bytes: Bytes): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    checkFileSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}
