// Finds the items of a YAML list as oc writes it, without parsing them.

export interface Span {
  start: number;
  end: number;
}

export interface ListText {
  /** The document without its items. */
  rest: string;
  items: Span[];
}

/** An item could refer to another's anchor, and then cannot be parsed alone. */
const ANCHOR = / &\w+\s/;

/** Undefined for any other document, and for a list that is cut off. */
export function listText(source: string): ListText | undefined {
  const head = /^items:\n(?=- )/m.exec(source);
  if (!head || ANCHOR.test(source)) return undefined;
  const items: Span[] = [];
  const unindented = /\n[^\s#]/g;
  let start = (unindented.lastIndex = head.index + head[0].length);
  while (source.startsWith('- ', start)) {
    const end = (unindented.exec(source)?.index ?? source.length - 1) + 1;
    items.push({ start, end });
    start = end;
  }
  const rest = source.slice(0, head.index) + source.slice(start);
  return /^kind: /m.test(rest) ? { rest, items } : undefined;
}

const RUN_LENGTH = 2 ** 20;

/** Joins neighbours into runs that are short enough to parse in little memory. */
export function runsOf(items: readonly Span[]): Span[] {
  const runs: Span[] = [];
  for (const { start, end } of items) {
    const last = runs.at(-1);
    if (last?.end === start && end - last.start <= RUN_LENGTH) last.end = end;
    else runs.push({ start, end });
  }
  return runs;
}
