import yaml from 'js-yaml';
import { FileFault } from '../file-fault';
import { countText, LIMITS } from '../limits';
import { checkMemory } from '../memory';
import { listText, runsOf } from './list-items';
import { type DocumentText, lineAt, splitDocuments, tooDeep, withoutMargin } from './split-documents';
import { ADVICE } from './wrong-output';

/** Whether the YAML text of one object is worth parsing. */
export type TextFilter = (text: string) => boolean;

const { null: nullType, merge } = (yaml as unknown as { types: Record<'null' | 'merge', yaml.Type> }).types;

/** Only small plain integers become numbers, which tells `2` from `"2"` and leaves `007` as it is written. */
const plainInteger = new yaml.Type('tag:yaml.org,2002:int', {
  kind: 'scalar',
  resolve: (text: string) => /^(0|[1-9]\d{0,5})$/.test(text),
  construct: Number,
});

/** Other scalars stay text, so that `4.20`, `True` and timestamps keep their spelling. The field gives the type later. */
const SCHEMA = yaml.FAILSAFE_SCHEMA.extend({
  implicit: [nullType, merge, plainInteger],
  explicit: [new yaml.Type('tag:yaml.org,2002:', { kind: 'scalar', multi: true })],
});

/** Aliases may grow any file by this much, so that a small file is not refused for using many. */
const FREE_ALIAS_GROWTH = 1_000_000;

/** A list of this length is parsed in parts. */
const LONG_TEXT = 2 ** 20;
const BYTES_PER_VALUE = 100;

/** Counts before parsing, since a document of tiny values takes far more memory than its size suggests. */
function checkSize(source: string): void {
  let values = 0;
  for (const separator of source.length > LONG_TEXT ? ['\n', ',', '[', '- '] : []) {
    let count = 0;
    for (let at = source.indexOf(separator); at >= 0; at = source.indexOf(separator, at + 1)) count++;
    values = Math.max(values, count);
  }
  if (values > LIMITS.values) throw new FileFault(`is over the limit of ${countText(LIMITS.values)} values`);
  checkMemory(source.length + values * BYTES_PER_VALUE);
}

/**
 * Limits growth through aliases. All documents of a file share one allowance, so that many small ones cannot
 * add up.
 */
function aliasCheck(textLength: number): (document: unknown) => void {
  let room = textLength * LIMITS.aliasGrowth + FREE_ALIAS_GROWTH;
  function weigh(value: unknown, depth: number): void {
    if (depth > LIMITS.nesting) throw tooDeep();
    room -= typeof value === 'string' ? value.length + 1 : 1;
    if (room < 0)
      throw new FileFault(
        `has YAML aliases that grow it past the limit of ${LIMITS.aliasGrowth} times its size`,
      );
    if (typeof value === 'object' && value !== null)
      for (const child of Object.values(value)) weigh(child, depth + 1);
  }
  return (document) => weigh(document, 0);
}

const parseYaml = (source: string): unknown =>
  yaml.load(source, { schema: SCHEMA, maxDepth: LIMITS.nesting } as yaml.LoadOptions);

const WRAPPED = `a line is broken in two, as by a narrow terminal; ${ADVICE}`;

/** Where JSON has a line break inside a string, which YAML would silently turn into a space. */
function wrappedAt(source: string, { message }: Error): number | undefined {
  const at = Number(/control character .* position (\d+)/.exec(message)?.[1]);
  return source[at] === '\n' && source.includes('"', at) ? at : undefined;
}

function parseJson(source: string): unknown {
  try {
    return JSON.parse(source);
  } catch (error) {
    const position = wrappedAt(source, error as Error);
    if (position !== undefined) throw Object.assign(new yaml.YAMLException(WRAPPED), { mark: { position } });
    // The YAML parser accepts most JSON that was edited by hand, and otherwise gives an error with a line number.
    return parseYaml(source);
  }
}

function causeOf({ reason }: yaml.YAMLException): string {
  if (reason === WRAPPED) return reason;
  if (reason.includes('multiline key')) return `a line is wrapped or out of place; ${ADVICE}`;
  return reason.includes('end of the stream within') ? 'it is cut off' : reason.slice(0, 100);
}

function parseDocument(text: string, { syntax, start, end }: DocumentText): unknown {
  const source = text.slice(start, end);
  checkSize(source);
  try {
    return syntax === 'json' ? parseJson(source) : parseYaml(source);
  } catch (error) {
    if (!(error instanceof yaml.YAMLException)) throw error;
    if (error.reason.includes('maxDepth')) throw tooDeep();
    // Despite its type, an error about the whole stream has no mark.
    const mark = error.mark as yaml.Mark | undefined;
    const line = lineAt(text, start + Math.min(mark?.position ?? 0, source.trimEnd().length));
    throw new FileFault(`is not valid ${syntax.toUpperCase()} at line ${line}: ${causeOf(error)}`);
  }
}

/** The wanted items of a long YAML list as several short lists. Any other document comes whole. */
function* parseInParts(text: string, span: DocumentText, isWanted?: TextFilter): Iterable<unknown> {
  const source = text.slice(span.start, span.end);
  const list =
    span.syntax === 'yaml' && (isWanted !== undefined || source.length > LONG_TEXT) && listText(source);
  if (!list) {
    yield parseDocument(text, span);
    return;
  }
  const rest = parseDocument(list.rest, { syntax: 'yaml', start: 0, end: list.rest.length }) as object;
  const runs = runsOf(list.items.filter(({ start, end }) => isWanted?.(source.slice(start, end)) ?? true));
  if (runs.length === 0) yield { ...rest, items: [] };
  for (const { start, end } of runs)
    yield {
      ...rest,
      items: parseDocument(text, { syntax: 'yaml', start: span.start + start, end: span.start + end }),
    };
}

/** Every JSON or YAML document in a text, whatever stands around them. */
export function* parseDocuments(rawText: string, isWanted?: TextFilter): Iterable<unknown> {
  const text = withoutMargin(rawText);
  const checkAliases = text.includes('*') && text.includes('&') ? aliasCheck(text.length) : undefined;
  for (const span of splitDocuments(text))
    for (const document of parseInParts(text, span, isWanted)) {
      checkAliases?.(document);
      yield document;
    }
}
