// Controls start escape sequences, and the others reorder or hide the text around them.
const UNSAFE = /[\p{Cc}\u200B\u200E\u200F\u2028-\u202E\u2060-\u2069\u061C\uFEFF]/gu;

/** Spells out whatever a terminal would act on instead of showing. The result is one line. */
export const terminalSafe = (text: string): string =>
  text.replace(UNSAFE, (character) =>
    character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export const safeLines = (text: string): string[] => text.split(/\r?\n/).map(terminalSafe);
