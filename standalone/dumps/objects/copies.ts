import type { Kind } from '../../../src/cluster/kinds';
import type { ClusterObject } from '../../../src/cluster/objects';

/** An object as one file has it. */
export interface Copy {
  kind: Kind;
  object: ClusterObject;
  /** The newest timestamp in the object, taken before its unused fields were dropped. */
  newestTime: number;
  /** The last heartbeat of a node that is Ready, or zero if it has none. */
  heartbeat?: number;
  /** Identifies the list that it came from, since one file may hold the output of several commands. */
  list?: number;
}

function isNewer(copy: Copy, other: Copy): boolean {
  const revision = ({ object }: Copy): number => Number(object.metadata.resourceVersion) || 0;
  const lead = revision(copy) - revision(other) || copy.newestTime - other.newestTime;
  if (lead) return lead > 0;
  // Neither is newer. Take the fuller one, and never let the order of files decide.
  const [text, otherText] = [JSON.stringify(copy.object), JSON.stringify(other.object)];
  return text.length === otherText.length ? text > otherText : text.length > otherText.length;
}

/** Each object once, in the API server's order. All copies must be of one kind. */
export function newestCopies(copies: Iterable<Copy>): ClusterObject[] {
  const newest = new Map<string, Copy>();
  for (const copy of copies) {
    const { namespace = '', name } = copy.object.metadata;
    const key = `${namespace}/${name}`;
    const other = newest.get(key);
    if (!other || isNewer(copy, other)) newest.set(key, copy);
  }
  return [...newest].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, copy]) => copy.object);
}
