import { API_RESOURCES, DEFINITIONS, type Kind } from '../../src/cluster/kinds';
import type { ClusterObject } from '../../src/cluster/objects';
import { groupBy } from '../../src/cluster/ordering';
import { matchesQuery, type Query, valueAt } from '../../src/cluster/query';
import type { Source, SourceState } from '../../src/cluster/snapshot';
import { newestCopies } from './objects/copies';
import { savedState } from './objects/saved-states';
import { mayAnswer, type ReadPart } from './part';

export type Answerer = (query: Query) => Source;

/** Looks only at the objects that share a name, a namespace or a field with the query. */
function searchIn(objects: readonly ClusterObject[]): (query: Query) => ClusterObject[] {
  const indexes = new Map<string, Map<unknown, ClusterObject[]>>();
  return (query) => {
    const values = { 'metadata.name': query.name, 'metadata.namespace': query.namespace, ...query.fields };
    let fewest = objects;
    for (const [path, value] of Object.entries(values)) {
      if (value === undefined) continue;
      const index = indexes.get(path) ?? groupBy(objects, (object) => valueAt(object, path));
      indexes.set(path, index);
      const candidates = index.get(value) ?? [];
      if (candidates.length < fewest.length) fewest = candidates;
    }
    return fewest.filter((object) => matchesQuery(query, object));
  };
}

/** Whether a part holds a mere selection of what the query asks for. A snapshot holds what the tab asked for. */
const isSelection = ({ place, contents }: ReadPart, { kind }: Query): boolean =>
  contents.saved !== undefined ||
  place?.logOfPod !== undefined ||
  (place?.layout === 'insights' && DEFINITIONS[kind].dumps?.sampledByInsights === true);

function stateOfList(query: Query, covering: ReadPart[]): SourceState | undefined {
  if (covering.length === 0) return undefined;
  const spansNamespaces = query.kind !== 'Alert' && API_RESOURCES[query.kind].namespaced && !query.namespace;
  // Both layouts leave out the users' own namespaces.
  if (spansNamespaces && covering.some(({ place }) => place)) return 'partial';
  return covering.every((part) => isSelection(part, query)) ? 'partial' : 'ready';
}

/** Says what an API server would have said, and how far the parts that bear on a query can be trusted for it. */
export function answerer(kind: Kind, parts: readonly ReadPart[]): Answerer {
  const holdings = parts.map((part) => ({
    part,
    copies: part.contents.copies.filter((copy) => copy.kind === kind),
  }));
  const search = searchIn(newestCopies(holdings.flatMap(({ copies }) => copies)));
  const holders = holdings
    .map(({ part, copies }) => ({
      part,
      namespaces: new Set(copies.map(({ object }) => object.metadata.namespace)),
      isListed: part.contents.listedKinds.has(kind),
    }))
    .filter(({ namespaces, isListed }) => isListed || namespaces.size > 0);
  const damagedParts = parts.filter(({ contents }) => contents.damagedKinds.has(kind));
  const snapshots = parts.flatMap(({ contents }) => contents.saved ?? []);

  return (query) => {
    const items = search(query);
    const { name, namespace } = query;
    const covering = holders
      .filter(({ namespaces, isListed }) => isListed || namespace === undefined || namespaces.has(namespace))
      .map(({ part }) => part)
      .filter((part) => mayAnswer(part, query));

    // What the tab could not read, another file may still supply.
    const saved = savedState(query, snapshots);
    const isReadable = saved === 'ready' || saved === 'partial';
    const isSupplied =
      covering.some(({ contents }) => !contents.saved) && (name === undefined || items.length > 0);
    if (saved && !isReadable && !isSupplied) return { state: saved, items: [] };

    if (name !== undefined && items.length > 0) return { state: 'ready', items };
    if (damagedParts.some((part) => mayAnswer(part, query))) return { state: 'partial', items };
    // That a snapshot lacks what the tab never asked for does not show that the cluster did.
    const whenMissing = snapshots.length > 0 && saved !== 'ready' ? 'partial' : 'absent';
    if (name !== undefined) return { state: whenMissing, items };
    const listed = stateOfList(query, covering) ?? whenMissing;
    return { state: saved === 'ready' ? saved : listed, items };
  };
}
