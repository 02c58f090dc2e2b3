import { webAddress } from '../../../cluster/console-paths';

interface Run {
  text: string;
  /** Set when the text is a web address. */
  href?: string;
}

/** Malformed addresses count too, since each one throws an error, which is slow. */
const MAX_ADDRESSES = 20;
const ADDRESS = /\bhttps?:\/\/[^\s<>"'`\\、。，（）\p{C}]{1,2000}/gu;
const CLOSING = '.,;:!?)]}';

/** Splits text around its `http:` and `https:` addresses. Nothing else ever becomes a link. */
export function withWebLinks(text: string): Run[] {
  const runs: Run[] = [];
  let done = 0;
  let tried = 0;
  for (const { 0: found, index } of text.matchAll(ADDRESS)) {
    if (++tried > MAX_ADDRESSES) break;
    let end = found.length;
    while (CLOSING.includes(found.charAt(end - 1))) end--;
    const href = webAddress(found.slice(0, end));
    if (!href) continue;
    runs.push({ text: text.slice(done, index) }, { text: found.slice(0, end), href });
    done = index + end;
  }
  return [...runs, { text: text.slice(done) }].filter((run) => run.text);
}
