// Each message parser on 1 MB of hostile repetition against 100 kB of it. Linear time gives at most 10.
import { hostileText, PARSERS } from '../src/cluster/testing/parsers';
import { medianOf, printFigure } from './figure';

const ROUNDS = 7;
/** Below this many milliseconds a call cannot be timed, so faster ones count as this. */
const RESOLUTION = 0.05;
/** Linear time, with room for noise. Quadratic time would give 100. */
const GOAL = 20;

function milliseconds(parse: (text: string) => unknown, text: string): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    parse(text);
    return performance.now() - start;
  });
  return Math.max(RESOLUTION, medianOf(times));
}

export function benchParsers(): Promise<void> {
  for (const { name, parse, pieces } of PARSERS) {
    const costs = [100_000, 1_000_000].map((length) =>
      hostileText(pieces, length).map((text) => milliseconds(parse, text)),
    );
    const [small = NaN, large = NaN] = costs.map((times) => Math.max(...times));
    printFigure({
      what: `${name}, 1 MB against 100 kB`,
      value: large / small,
      goal: GOAL,
      unit: 'x',
      detail: `worst input: ${large.toFixed(2)} ms at 1 MB`,
    });
  }
  return Promise.resolve();
}
