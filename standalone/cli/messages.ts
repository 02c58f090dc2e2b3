import { maskCredentials } from '../../src/cluster/mask-credentials';
import { terminalSafe } from '../../src/report/text-safety';
import type { Progress } from '../dumps/files/entry';
import { countText, sizeText } from '../dumps/limits';

const QUIET_START_MS = 1000;
const REDRAW_MS = 200;
const MOST_WARNINGS = 20;
const CLEAR_LINE = '\r\x1b[K';

export interface ErrorStream {
  isTTY?: boolean;
  write: (text: string) => unknown;
}

/** All that goes to standard error. File names and cluster text may hold anything, so each line is made safe. */
export class Messages {
  private warnings = 0;
  private nextDraw: number;
  private drawn = false;

  constructor(
    private readonly stream: ErrorStream,
    private readonly clock: () => number = Date.now,
  ) {
    this.nextDraw = clock() + QUIET_START_MS;
  }

  error(text: string): void {
    this.clearProgress();
    this.stream.write(`${terminalSafe(maskCredentials(text).replace(/[\r\n]+/g, ' '))}\n`);
  }

  warning(text: string): void {
    this.warnings++;
    if (this.warnings <= MOST_WARNINGS) this.error(`Warning: ${text}`);
    if (this.warnings === MOST_WARNINGS + 1)
      this.error('Warning: more files are damaged; they are not listed');
  }

  progress({ entries, bytes }: Progress): void {
    if (!this.stream.isTTY || this.clock() < this.nextDraw) return;
    this.nextDraw = this.clock() + REDRAW_MS;
    this.drawn = true;
    this.stream.write(
      `${CLEAR_LINE}Reading: ${countText(entries)} files${bytes ? `, ${sizeText(bytes)}` : ''}`,
    );
  }

  endProgress(): void {
    this.clearProgress();
    this.nextDraw = Infinity;
  }

  private clearProgress(): void {
    if (this.drawn) this.stream.write(CLEAR_LINE);
    this.drawn = false;
  }
}
