import { API_RESOURCES, DEFINITIONS, type Kind } from '../../src/cluster/kinds';
import type { ClusterObject, Pod } from '../../src/cluster/objects';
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

/** A file that has objects of the kind, or says that there are none. */
interface Holder {
  part: ReadPart;
  namespaces: ReadonlySet<string | undefined>;
  /** Those that its pods are on. */
  nodes: ReadonlySet<string | undefined>;
  isListed: boolean;
  /** It has the ClusterVersion too, and so is not one that was added for a namespace or a node. */
  isMain: boolean;
}

/** Both layouts leave out the users' own namespaces. Every cluster has pods and budgets in several. */
function spansNamespaces(
  { part, namespaces, nodes, isListed, isMain }: Holder,
  { kind, fields }: Query,
): boolean {
  if (part.place) return false;
  if (isMain || isListed || (kind !== 'Pod' && kind !== 'PodDisruptionBudget')) return true;
  const node = fields?.['spec.nodeName'];
  return namespaces.size > 1 && (node === undefined || nodes.has(node));
}

function stateOfList(query: Query, covering: Holder[]): SourceState | undefined {
  if (covering.length === 0) return undefined;
  const isClusterWide = query.kind !== 'Alert' && API_RESOURCES[query.kind].namespaced && !query.namespace;
  const isWhole = (holder: Holder): boolean =>
    !isSelection(holder.part, query) && (!isClusterWide || spansNamespaces(holder, query));
  return covering.some(isWhole) ? 'ready' : 'partial';
}

/** Says what an API server would have said, and how far the parts that bear on a query can be trusted for it. */
export function answerer(kind: Kind, parts: readonly ReadPart[]): Answerer {
  const holdings = parts.map((part) => ({
    part,
    copies: part.contents.copies.filter((copy) => copy.kind === kind),
  }));
  const search = searchIn(newestCopies(holdings.flatMap(({ copies }) => copies)));
  const holders = holdings
    .map(({ part, copies }): Holder => ({
      part,
      namespaces: new Set(copies.map(({ object }) => object.metadata.namespace)),
      nodes: new Set(copies.map(({ object }) => (object as Pod).spec?.nodeName)),
      isListed: part.contents.listedKinds.has(kind),
      isMain: part.contents.copies.some((copy) => copy.kind === 'ClusterVersion'),
    }))
    .filter(({ namespaces, isListed }) => isListed || namespaces.size > 0);
  const damagedParts = parts.filter(({ contents }) => contents.damagedKinds.has(kind));
  const snapshots = parts.flatMap(({ contents }) => contents.saved ?? []);

  return (query) => {
    const items = search(query);
    const { name, namespace } = query;
    const covering = holders
      .filter(({ namespaces, isListed }) => isListed || namespace === undefined || namespaces.has(namespace))
      .filter(({ part }) => mayAnswer(part, query));

    // What the tab could not read, another file may still supply.
    const saved = savedState(query, snapshots);
    const isReadable = saved === 'ready' || saved === 'partial';
    const isSupplied =
      covering.some(({ part }) => !part.contents.saved) && (name === undefined || items.length > 0);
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
