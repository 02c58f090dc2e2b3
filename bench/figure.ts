export interface Figure {
  what: string;
  value: number;
  /** The most that it may be. Without one, the figure is only for comparison. */
  goal?: number;
  unit?: string;
  detail?: string;
}

export function printFigure({ what, value, goal, unit = '', detail = '' }: Figure): void {
  const figure = `${value.toFixed(value < 100 && !Number.isInteger(value) ? 2 : 0)} ${unit}`.padStart(9);
  const verdict =
    goal === undefined ? '' : `goal ${`${goal} ${unit}`.trim()}: ${value <= goal ? 'met' : 'MISSED'}`;
  console.log(`${what.padEnd(44)}${figure}   ${verdict.padEnd(22)}${detail}`);
}

export const medianOf = (values: readonly number[]): number =>
  [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;

/** Unlike the time on the clock, it does not count waiting for a busy machine. */
export function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
