import type { Resource } from '../../cluster/resource';

const PLAIN_WORD = /^[\w@%+=:,./-]+$/;

/** One word for a POSIX shell. Control characters have no place in a name, and would act when pasted. */
export function shellWord(word: string): string {
  if (PLAIN_WORD.test(word)) return word;
  return `'${word.replace(/[\p{Cc}\p{Cf}]/gu, '\uFFFD').replaceAll("'", "'\\''")}'`;
}

export const oc = (...words: string[]): string => ['oc', ...words.map(shellWord)].join(' ');

/** `kind/name` in one word, so that no name can be read as a flag. */
export const ocOn = (verb: string, { kind, name, namespace }: Resource, ...rest: string[]): string =>
  oc(
    ...(namespace ? ['-n', namespace] : []),
    verb,
    `${kind.toLowerCase().replace(/^-+/, '')}/${name}`,
    ...rest,
  );

export const ocPatch = (resource: Resource, patch: object): string =>
  ocOn('patch', resource, '--type=merge', '--patch', JSON.stringify(patch));

export const ocOnHost = (node: string, ...words: string[]): string =>
  oc('debug', `node/${node}`, '--', 'chroot', '/host', ...words);

export const ocUncordon = (node: string): string =>
  oc('adm', 'uncordon', ...(node.startsWith('-') ? ['--'] : []), node);

/** Unlike `ocOnHost` this needs no pod, so it works on a node that cannot start one. */
export const ocNodeLog = (node: string, unit: string): string =>
  oc('adm', 'node-logs', `node/${node}`, `--unit=${unit}`, '--tail=100');
