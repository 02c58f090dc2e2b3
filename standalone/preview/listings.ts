import { type ObjectList, type Query, queryKey } from '../../src/cluster/snapshot';
import { Refusal } from './refusal';

const MOST_KEPT = 1000;

/** Lists as they stood when their first page was sent, for the later pages and the watch that follows. */
export class Listings {
  private readonly kept = new Map<string, { key: string; source: ObjectList }>();
  private count = 0;

  /** Returns the list's resource version. */
  keep(query: Query, source: ObjectList): string {
    this.count += 1;
    this.kept.delete(String(this.count - MOST_KEPT));
    this.kept.set(String(this.count), { key: queryKey(query), source });
    return String(this.count);
  }

  get(query: Query, resourceVersion: string): ObjectList {
    const listing = this.kept.get(resourceVersion);
    if (listing?.key !== queryKey(query)) throw new Refusal(410, 'That list has expired. List again.');
    return listing.source;
  }

  clear(): void {
    this.kept.clear();
  }

  /** A list is watched once, and then no longer needed. */
  take(query: Query, resourceVersion: string): ObjectList {
    const source = this.get(query, resourceVersion);
    this.kept.delete(resourceVersion);
    return source;
  }
}
