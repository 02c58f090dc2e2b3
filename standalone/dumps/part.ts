import type { Query } from '../../src/cluster/query';
import type { FoundFile } from './find-files';
import type { Contents } from './objects/contents';

/** A file of a dump that is parsed once, when it is first needed. */
export interface Part extends Omit<FoundFile, 'read'> {
  contents: () => Promise<Contents>;
}

export interface ReadPart extends Omit<Part, 'contents'> {
  contents: Contents;
}

export function partOf({ label, named, place }: FoundFile, load: () => Promise<Contents>): Part {
  let contents: Promise<Contents> | undefined;
  return { label, named, place, contents: () => (contents ??= load()) };
}

/** One at a time, so that only one file's text is in memory. */
export async function readParts(parts: readonly Part[]): Promise<ReadPart[]> {
  const read: ReadPart[] = [];
  for (const part of parts) read.push({ ...part, contents: await part.contents() });
  return read;
}

/** Unset on either side means "any". */
export const agree = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b;

/** Whether a part's path leaves open that it bears on a query. */
export const mayAnswer = ({ place }: Part, { kind, namespace, name }: Query): boolean =>
  !place || (place.kind === kind && agree(place.namespace, namespace) && agree(place.name, name));
