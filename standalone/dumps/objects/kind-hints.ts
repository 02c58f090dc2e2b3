// Guesses at what a file was meant to hold, for when it cannot say so itself.
import { API_RESOURCES, DEFINITIONS, isKind, type Kind, KINDS, needsGroup } from '../../../src/cluster/kinds';

const KIND_OF_WORD = new Map(
  KINDS.flatMap((kind) => {
    const names =
      kind === 'Alert' || needsGroup(kind) ? [] : [kind.toLowerCase(), API_RESOURCES[kind].plural];
    return [...names, ...(DEFINITIONS[kind].dumps?.shortNames ?? [])].map((word) => [word, kind] as const);
  }),
);

/** From a name such as `cluster-mcp.yaml`. */
export function kindsInFileName(path: string): Kind[] {
  const [, stem = ''] = /([^/\\]+)\.(?:ya?ml|json)(?:\.gz)?$/.exec(path.toLowerCase()) ?? [];
  return stem.split(/[^a-z]+/).flatMap((word) => KIND_OF_WORD.get(word) ?? []);
}

/** From the `kind` fields of a text that does not parse, leaving out those of mere references. */
export function kindsInText(text: string): Kind[] {
  const fields = text.matchAll(/(?:^(?:- | {0,4})kind: "?|"kind": ?")(\w+?)(?:List)?\b(?!",\s*"name")/gm);
  return [...new Set(Array.from(fields, ([, kind = '']) => kind))].filter(isKind);
}

/** The kind that was meant by one that an API server would refuse, such as `node`. */
export function misspeltKind(written: string): Kind | undefined {
  if (isKind(written)) return undefined;
  const letters = written.normalize('NFKC').replace(/\W/g, '').toLowerCase();
  return KINDS.find((kind) => !needsGroup(kind) && kind.toLowerCase() === letters);
}
