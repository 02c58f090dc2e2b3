import type { Query } from '../../src/cluster/snapshot';
import type { FoundFile } from './find-files';
import type { Contents } from './objects/contents';
import type { SavedStates } from './objects/saved-states';

/** A file of a dump, parsed. */
export interface ReadPart extends Omit<FoundFile, 'read'> {
  contents: Contents;
}

/** Unset on either side means "any". */
const agree = (a: string | undefined, b: string | undefined): boolean =>
  a === undefined || b === undefined || a === b;

/** False if the file's path shows that it has nothing for the query. */
export const mayMatch = ({ place }: Pick<FoundFile, 'place'>, { kind, namespace, name }: Query): boolean =>
  !place || (place.kind === kind && agree(place.namespace, namespace) && agree(place.name, name));

export const newestSnapshot = (parts: readonly ReadPart[]): SavedStates | undefined =>
  parts.flatMap(({ contents }) => contents.saved ?? []).sort((a, b) => b.capturedAt - a.capturedAt)[0];
