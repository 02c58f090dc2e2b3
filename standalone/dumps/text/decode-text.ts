import { stripVTControlCharacters } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { checkMemory } from '../memory';

/** One letter outside Latin-1 doubles the size of a string, and cleaning it makes a copy. */
const BYTES_PER_BYTE = 3;

/**
 * Matches byte-order marks left by joining files, DOS's end mark and lone NULs. A run of NULs means damage,
 * and is kept.
 */
// eslint-disable-next-line no-control-regex -- these are control characters
const INVISIBLE = /^[\ufeff\ufffd]+|\x1a\s*$|\0(?<!\0\0)(?!\0)/gm;

/** A copy from a web page has no-break spaces where YAML and JSON need plain ones. */
const PASTED = /^[ -]*("?\w+"?:)?\u00a0/m;

/** Most files have none of these, and looking for each is far faster than running the patterns. */
const NEEDS_CLEANING = ['\r', '\0', '\x1a', '\x1b', '\x9b', '\u00a0', '\ufeff', '\ufffd'];

function cleaned(raw: string): string {
  const text = stripVTControlCharacters(raw.replace(INVISIBLE, '')).replace(/\r(\r?\n)?/g, '\n');
  return PASTED.test(text) ? text.replaceAll('\u00a0', ' ') : text;
}

/** The text of a file, without what editors, terminals and web pages add to it. */
export function decodeText(bytes: Buffer): string {
  checkMemory(bytes.length * BYTES_PER_BYTE);
  const text = legacyHookDecode(bytes);
  return NEEDS_CLEANING.some((character) => text.includes(character)) ? cleaned(text) : text;
}
