import { getHeapStatistics } from 'node:v8';
import { FileFault } from './file-fault';
import { sizeText } from './limits';

/** The part of the heap's limit that is for new objects only. */
const YOUNG_BYTES = 48 * 2 ** 20;
/** The rest is left for the diagnosis. */
const USABLE_SHARE = 0.75;

/** Node aborts when its heap is full, so work that may not fit is refused before it starts. */
export function checkMemory(bytes: number): void {
  const { heap_size_limit: limit, used_heap_size: used } = getHeapStatistics();
  if (used + bytes > (limit - YOUNG_BYTES) * USABLE_SHARE)
    throw new FileFault(
      `is over the limit of Node's memory (${sizeText(limit - YOUNG_BYTES)}); raise that, as with NODE_OPTIONS=--max-old-space-size=8192`,
    );
}
