import { isDeepStrictEqual } from 'node:util';
import type { ClusterObject } from '../../src/cluster/objects';
import type { Change } from '../cluster-reader';

export type WatchEvent = Exclude<Change, { type: 'LISTED' }>;

const keyOf = ({ metadata }: ClusterObject): string => `${metadata.namespace ?? ''}/${metadata.name}`;

/** Turns a reader's changes, including complete lists, into watch events for a client that already has `items`. */
export function eventsAfter(items: readonly ClusterObject[]): (change: Change) => WatchEvent[] {
  let known = new Map(items.map((item) => [keyOf(item), item]));

  return (change) => {
    if (change.type !== 'LISTED') {
      if (change.type === 'DELETED') known.delete(keyOf(change.object));
      else known.set(keyOf(change.object), change.object);
      return [change];
    }
    const before = known;
    known = new Map(change.source.items.map((item) => [keyOf(item), item]));
    const events: WatchEvent[] = [];
    for (const [key, object] of known) {
      if (!before.has(key)) events.push({ type: 'ADDED', object });
      else if (!isDeepStrictEqual(before.get(key), object)) events.push({ type: 'MODIFIED', object });
    }
    for (const [key, object] of before) if (!known.has(key)) events.push({ type: 'DELETED', object });
    return events;
  };
}
