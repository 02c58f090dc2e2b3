/** The minute of something that does not happen. Infinity works in sums and comparisons with no special case. */
export const NEVER = Infinity;

/** The minutes from `from` up to, but not including, `until`. */
export interface Span {
  from: number;
  until: number;
}

/** A span in which a condition has this reason and message. */
export interface Episode extends Span {
  reason: string;
  message: string;
}

export const covers = ({ from, until }: Span, minute: number): boolean => from <= minute && minute < until;

export const spanAt = <T extends Span>(spans: readonly T[], minute: number): T | undefined =>
  spans.find((span) => covers(span, minute));

export const edgesOf = (spans: readonly Span[]): number[] =>
  spans.flatMap(({ from, until }) => [from, until]);

/** The span without its first `minutes`. */
export const after = (minutes: number, { from, until }: Span): Span => ({ from: from + minutes, until });

export const ascending = (minutes: Iterable<number>): number[] =>
  [...minutes].filter(Number.isFinite).sort((a, b) => a - b);

export const latest = (minutes: readonly number[], floor: number): number =>
  minutes.reduce((a, b) => Math.max(a, b), floor);

/** The same minutes as sorted spans that are not empty and do not touch. */
export function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const { from, until } of spans.filter((s) => s.from < s.until).sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.until) last.until = Math.max(last.until, until);
    else result.push({ from, until });
  }
  return result;
}

/** The minutes of the span that are in none of the gaps. */
export function without({ from, until }: Span, gaps: readonly Span[]): Span[] {
  const edges = [-NEVER, ...edgesOf(merged(gaps)), NEVER];
  return merged(
    edges.flatMap((edge, index) =>
      index % 2 === 0
        ? [{ from: Math.max(edge, from), until: Math.min(edges[index + 1] ?? NEVER, until) }]
        : [],
    ),
  );
}

/** The last time, up to this minute, that one of the spans began or ended. */
export const lastFlip = (spans: readonly Span[], minute: number): number | undefined =>
  edgesOf(merged(spans)).findLast((edge) => edge <= minute);

/** How many of the sorted minutes are at or before `minute`. */
export function countUpTo(sorted: readonly number[], minute: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? NEVER) <= minute) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Counts the spans that cover a minute, without a pass over them all. */
export function tally(spans: readonly Span[]): (minute: number) => number {
  const real = spans.filter(({ from, until }) => from < until);
  const starts = ascending(real.map(({ from }) => from));
  const ends = ascending(real.map(({ until }) => until));
  return (minute) => countUpTo(starts, minute) - countUpTo(ends, minute);
}
