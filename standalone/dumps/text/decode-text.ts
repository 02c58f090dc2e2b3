import { isUtf8 } from 'node:buffer';

/** Without a byte-order mark, UTF-16 shows in the zero byte beside each ASCII character. */
function encodingOf(bytes: Buffer): string {
  const [first, second, third, fourth] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0 && third && fourth === 0))
    return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second && third === 0 && fourth))
    return 'utf-16be';
  return isUtf8(bytes) || holdsUtf8(bytes) ? 'utf-8' : 'windows-1252';
}

/** One bad byte does not make a file of accented UTF-8 a Windows one. */
const holdsUtf8 = (bytes: Buffer): boolean =>
  /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}/.test(bytes.toString('latin1'));

// eslint-disable-next-line no-control-regex -- what a recorded terminal and DOS leave in a file
const TERMINAL_MARKS = /\x1b\[[\d;?]*[a-zA-Z]|\x1b\][^\x07\n]{0,500}\x07|\x1a\s*$/g;

/** A copy from a web page has no-break spaces where YAML and JSON need plain ones. */
const PASTED = /^[ -]*("?\w+"?:)?\u00a0/m;

/** The text of a file however it was saved: any usual encoding, any line ends, with or without colours. */
export function decodeText(bytes: Buffer): string {
  const text = new TextDecoder(encodingOf(bytes))
    .decode(bytes)
    .replace(/^\ufeff+/gm, '')
    .replace(/\r\r\n|\r\n?/g, '\n')
    .replace(TERMINAL_MARKS, '');
  return text.includes('\u00a0') && PASTED.test(text) ? text.replaceAll('\u00a0', ' ') : text;
}
