import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { FileFault } from '../file-fault';
import { LIMITS, sizeText } from '../limits';

/** Up to here, memory is cheaper than the time to compress. */
const PLAIN_BYTES = 32 * 2 ** 20;

/** Keeps the files of an archive in memory until a query needs them, which most never are. */
export class HeldBytes {
  private needed = 0;
  private held = 0;

  hold(bytes: Buffer): () => Buffer {
    this.needed += bytes.length;
    const packed = this.needed > PLAIN_BYTES;
    // The copy lets go of the larger buffer that zlib's result is a view of.
    const kept = packed ? Buffer.from(deflateRawSync(bytes, { level: 1 })) : bytes;
    this.held += kept.length;
    if (this.needed > LIMITS.neededBytes || this.held > LIMITS.heldBytes) {
      const limit = `${sizeText(LIMITS.neededBytes)} of objects, or ${sizeText(LIMITS.heldBytes)} compressed`;
      throw new FileFault(`is over the limit for an archive (${limit}); unpack it and name the folder`);
    }
    return () => (packed ? inflateRawSync(kept) : kept);
  }
}
