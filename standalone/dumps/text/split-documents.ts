// People save whole terminal sessions: prompts, warnings, and the output of several commands with nothing between.
import { FileFault } from '../file-fault';
import { LIMITS } from '../limits';

export interface DocumentText {
  syntax: 'json' | 'yaml';
  start: number;
  end: number;
}

const DATA_START =
  /^([ \t]*)(?:(\{(?=\s*["}]|\s*$|\s*\w+: )|\[(?=\s*[{\]]))|(?:- +)?["']?(?:apiVersion|kind|items|metadata|spec|status|data|updateStatus)["']?:(?=\s|$))/gm;
/** A second colon in a plain value marks a message, such as "bash: oc: command not found". */
const TOP_KEY = /^["']?(?!error|warning)([a-z]\w*)["']? *:(?! [\w./-]+: )(?:\s|$)/;
const DOCUMENT_MARK = /^(---|\.\.\.)(\s|$)/;
const COMMAND_LINE = /(^|[$#>%❯] ?)(oc|kubectl|omc|cat)(\.exe)? /;
const PROMPT = /^\[?[\w.-]+@[\w.-]+[ :][^$#]{0,200}[$#]( |$)/;
const INSIDE_DOCUMENT = /^(\s\s|\t|-(\s|$)|#)/;
/** Prompts and signatures may be indented too, so only an indented key shows that a document continues. */
const INNER_KEY = /^[\s-]+["']?[\w./-]{1,317}["']?:(\s|$)/;
/** How `oc describe` shows an annotation whose value is JSON. */
const ANNOTATION_NAME = /^(Annotations:)? +\S{1,253}\/\S{1,63}: *\n$/;

function matchFrom(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

const lineAbove = (text: string, lineStart: number): string =>
  text.slice(text.lastIndexOf('\n', lineStart - 2) + 1, lineStart);

export const hasDataStart = (text: string): boolean => matchFrom(DATA_START, text, 0) !== null;

/** Takes off an indent that all of the data has, as when it was pasted from a ticket. */
export function withoutMargin(text: string): string {
  const [, margin, bracket] = matchFrom(DATA_START, text, 0) ?? [];
  return margin && !bracket ? text.replaceAll(`\n${margin}`, '\n').trimStart() : text;
}

export const tooDeep = (): FileFault =>
  new FileFault(`is over the limit of ${LIMITS.nesting} levels of nesting`);

function jsonEnd(text: string, start: number): number {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if ((character === '{' || character === '[') && ++depth > LIMITS.nesting) throw tooDeep();
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

/** A document ends at `---` or `...`, at a repeated top-level key, or at other text that no more YAML follows. */
function yamlEnd(text: string, start: number): number {
  const keys = new Set<string>();
  // Some prompts start with one space, which oc never indents by.
  const unindented = /^ ?\S.*/gm;
  const anyLine = /^.*\S.*/gm;
  let otherText: number | undefined;
  for (let at = start; ;) {
    const match = matchFrom(otherText === undefined ? unindented : anyLine, text, at);
    if (!match) return otherText ?? text.length;
    const [line] = match;
    at = match.index + line.length;
    const key = TOP_KEY.exec(line)?.[1];
    if (DOCUMENT_MARK.test(line) || (key && keys.has(key))) return otherText ?? match.index;
    if (key || INNER_KEY.test(line)) {
      // If other text came before, it is damage inside the document, which the parser will point at.
      otherText = undefined;
      if (key) keys.add(key);
    } else if (match.index > start && !INSIDE_DOCUMENT.test(line)) {
      otherText ??= match.index;
      if (COMMAND_LINE.test(line) || PROMPT.test(line) || /^[{[]\s*("|\{|$)/.test(line)) return otherText;
    }
  }
}

/** Where the JSON and YAML documents of a text are. */
export function* splitDocuments(text: string): Iterable<DocumentText> {
  for (let at = 0, match; (match = matchFrom(DATA_START, text, at));) {
    const [, margin, bracket] = match;
    if (bracket && !(margin && ANNOTATION_NAME.test(lineAbove(text, match.index)))) {
      // JSON documents may follow each other on one line.
      at = match.index;
      do {
        const start = at;
        at = jsonEnd(text, start);
        yield { syntax: 'json', start, end: at };
      } while (matchFrom(/[ \t]*\{/y, text, at));
    } else if (margin) {
      at = match.index + match[0].length;
    } else {
      at = yamlEnd(text, match.index);
      yield { syntax: 'yaml', start: match.index, end: at };
    }
  }
}
