import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { FileFault } from '../file-fault';
import { LIMITS, sizeText } from '../limits';

/** Files of one kind are much alike, so they compress far better together. Reading one unpacks its whole block. */
const BLOCK_BYTES = 256 * 1024;
/** At this quality Brotli is faster than Deflate's fastest level, and a must-gather comes out smaller. */
const FAST = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } };

/** Small files that follow each other in an archive, or one large file. */
class Block {
  size = 0;
  private files: Buffer[] = [];
  private packed?: Buffer;

  /** Returns a function that gives the file back. */
  add(file: Buffer): () => Buffer {
    const start = this.size;
    const end = (this.size += file.length);
    this.files.push(file);
    return () => this.unpacked().subarray(start, end);
  }

  /** Returns the compressed size. No file may be added afterwards. */
  compress(): number {
    // The copy lets go of the larger buffer that zlib's result is a view of.
    this.packed = Buffer.from(brotliCompressSync(this.unpacked(), FAST));
    this.files = [];
    return this.packed.length;
  }

  // A large file is never copied twice: zlib gets one chunk with room for all of it, and a lone file skips concat.
  private unpacked(): Buffer {
    if (this.packed)
      return brotliDecompressSync(this.packed, { chunkSize: this.size + constants.Z_MIN_CHUNK });
    const [first, second] = this.files;
    return first && !second ? first : Buffer.concat(this.files);
  }
}

/** Keeps the files of an archive in memory, compressed, until a query needs them. Most are never needed. */
export class HeldBytes {
  private needed = 0;
  private held = 0;
  private block = new Block();

  /** Returns a function that gives the file back. */
  hold(file: Buffer): () => Buffer {
    if (this.block.size + file.length > BLOCK_BYTES) this.startBlock();
    const read = this.block.add(file);
    if (this.block.size > BLOCK_BYTES) this.startBlock();
    this.needed += file.length;
    if (this.needed > LIMITS.neededBytes || this.held > LIMITS.heldBytes) {
      const limit = `${sizeText(LIMITS.neededBytes)} of objects, or ${sizeText(LIMITS.heldBytes)} compressed`;
      throw new FileFault(`is over the limit for an archive (${limit}); unpack it and name the folder`);
    }
    return read;
  }

  private startBlock(): void {
    this.held += this.block.compress();
    this.block = new Block();
  }
}
