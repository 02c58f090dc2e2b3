// Controls start escape sequences, and the others reorder or hide the text around them.
const UNSAFE = /[\p{Cc}\u200B\u200E\u200F\u2028-\u202E\u2060-\u2069\u061C\uFEFF]/gu;

/** Spells out whatever a terminal would act on instead of showing. The result is one line. */
export const terminalSafe = (text: string): string =>
  text.replace(UNSAFE, (character) =>
    character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const safeLines = (text: string): string[] => text.split(/\r?\n/).map(terminalSafe);

// Renderers turn some words into links or mentions, and no way of escaping works in all of them. So any word
// that could become one, which is nearly always a name, goes in a code span, where nothing is interpreted.

const MAX_TEXT = 2000;

const longestBackticks = (text: string): number =>
  (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);

/** Cuts the middle, since a wrapped error and a log both end with the cause. */
export const clipped = (text: string, length = MAX_TEXT): string =>
  text.length > length ? `${text.slice(0, length / 2)}…${text.slice(-length / 2)}` : text;

const oneLine = (text: string): string => terminalSafe(clipped(text).replace(/\r?\n/g, ' '));

export function code(text: string): string {
  const safe = oneLine(text);
  const ticks = '`'.repeat(longestBackticks(safe) + 1);
  return ticks.length > 1 ? `${ticks} ${safe} ${ticks}` : `\`${safe}\``;
}

const PLAIN = /^[\p{L}\p{M}\p{N},;:.'"()%→/=+?!…–’«»¿¡、。，：；（）「」“”・-]*$/u;
/** A host name, an emoji, an address or an issue's number. */
const LINK_LIKE = /\.\p{L}|:\D|\/\/|\d(\.\d+){3}|\b([A-Z]{2,}|[Gg][Hh])-\d/u;
/** At the start of a line, these begin a list, a rule or a heading's underline. */
const BLOCK_MARKER = /^([-+=]+|\d+[.)])$/;

function inertWord(word: string, index: number): string {
  if (index === 0 && BLOCK_MARKER.test(word)) return code(word);
  const [, opening = '', core = '', closing = ''] = /^([("']{0,3})(.*?)([.,;:)"']{0,3})$/.exec(word) ?? [];
  return PLAIN.test(core) && !LINK_LIKE.test(core) ? word : opening + code(core) + closing;
}

export const prose = (text: string): string => oneLine(text).trim().split(/\s+/).map(inertWord).join(' ');

export const paragraph = (text: string): string[] =>
  text ? ['', ...clipped(text).split(/\r?\n/).map(prose)] : [];

export function fenced(text: string, indent = ''): string[] {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return [fence, ...safeLines(text), fence].map((line) => indent + line);
}
