import { createHash } from 'node:crypto';

/** Random choices that depend on nothing but the seed and their order. */
export class Dice {
  private throws = 0;

  constructor(private readonly seed: number) {}

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** An option that is listed twice is twice as likely. */
  pick<T>(...options: readonly [T, ...T[]]): T {
    return options[Math.floor(this.next() * options.length)] as T;
  }

  some<T>(count: number, options: readonly T[]): T[] {
    return options
      .map((option) => ({ option, rank: this.next() }))
      .sort((a, b) => a.rank - b.rank)
      .slice(0, count)
      .map(({ option }) => option);
  }

  private next(): number {
    return createHash('sha256').update(`${this.seed} ${this.throws++}`).digest().readUInt32BE() / 2 ** 32;
  }
}
