import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { FileFault } from './file-fault';
import { sizeText } from './limits';

/** The part of V8's heap limit that is reserved for the young generation. */
const YOUNG_BYTES = 48 * 2 ** 20;
/** The share of the heap that parsing may use. The rest is left for the diagnosis. */
const USABLE_SHARE = 0.75;

/** With plenty of memory, V8 would otherwise keep the garbage of one large file while it reads the next. */
const LARGE_BYTES = 100e6;

const usableBytes = (): number => getHeapStatistics().heap_size_limit - YOUNG_BYTES;

const fits = (bytes: number): boolean =>
  getHeapStatistics().used_heap_size + bytes <= usableBytes() * USABLE_SHARE;

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}

/** Node aborts when its heap is full, so work that may not fit is refused before it starts. */
export function checkMemory(bytes: number): void {
  // The text of the last file counts as used until it is collected.
  if (bytes > LARGE_BYTES || !fits(bytes)) collectGarbage();
  if (!fits(bytes))
    throw new FileFault(
      `is over the limit of Node's memory (${sizeText(usableBytes())}); raise that, as with NODE_OPTIONS=--max-old-space-size=8192`,
    );
}
