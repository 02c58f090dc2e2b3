import yaml from 'js-yaml';
import { FileFault } from '../file-fault';
import { countText, LIMITS } from '../limits';
import { type DocumentText, lineAt, splitDocuments, tooDeep, withoutMargin } from './split-documents';
import { ADVICE } from './wrong-output';

const { null: nullType, merge } = (yaml as unknown as { types: Record<'null' | 'merge', yaml.Type> }).types;

/** Tells `2` from `"2"`, and loses no spelling. */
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

/** Small files may lean on aliases as much as they like. */
const FREE_ALIAS_GROWTH = 1_000_000;

/** Counts before parsing, since a file of tiny values takes far more memory than its size suggests. */
function checkValueCount(text: string): void {
  if (text.length <= LIMITS.values) return;
  let values = 0;
  for (const separator of ['\n', ',', '[', '- ']) {
    let count = 0;
    for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) count++;
    values = Math.max(values, count);
  }
  if (values > LIMITS.values) throw new FileFault(`is over the limit of ${countText(LIMITS.values)} values`);
}

/** One allowance for all documents of a file, or many small ones could each use their own. */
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
    // YAML takes JSON that was edited by hand, and where it does not, it names the line.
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

/** Every JSON or YAML document in a text, whatever stands around them. */
export function* parseDocuments(rawText: string): Iterable<unknown> {
  checkValueCount(rawText);
  // Otherwise the second part would pass for stray text, and its objects would be lost in silence.
  if (rawText.includes('\0') && /(\w\0){4}/.test(rawText))
    throw new FileFault(`is UTF-16 in part only, as after >> in PowerShell; ${ADVICE}`);
  const text = withoutMargin(rawText);
  const checkAliases = text.includes('*') ? aliasCheck(text.length) : undefined;
  for (const span of splitDocuments(text)) {
    const document = parseDocument(text, span);
    checkAliases?.(document);
    yield document;
  }
}
