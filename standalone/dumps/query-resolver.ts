import { API_RESOURCES, DEFINITIONS, type Kind } from '../../src/cluster/kinds';
import type { ClusterObject, Pod } from '../../src/cluster/objects';
import { matchesQuery, type ObjectList, type Query, valueAt } from '../../src/cluster/snapshot';
import { groupBy } from '../../src/shared/ordering';
import { type Copy, newestCopies } from './objects/copies';
import { savedState } from './objects/saved-states';
import { mayMatch, type ReadPart } from './part';
import { hasAllNamespaces, hasAllPodsOf, lacksSome, type Saved } from './whole-lists';

export type Resolver = (query: Query) => ObjectList;

/** Returns a search that uses an index by name, namespace or field, so that no query scans every object. */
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

/** Whether a file holds only some objects of the kind: a snapshot, a log, or a kind that Insights samples. */
const isSelection = ({ place, contents }: ReadPart, { kind }: Query): boolean =>
  contents.saved !== undefined ||
  place?.logOfPod !== undefined ||
  (place?.layout === 'insights' && DEFINITIONS[kind].dumps?.sampledByInsights === true);

/** A file that has objects of the kind, or says that there are none. */
interface Holder {
  part: ReadPart;
  items: ClusterObject[];
  namespaces: ReadonlySet<string | undefined>;
  /** Only a plain file can have every namespace, since must-gather and Insights leave out the users' own. */
  hasAllNamespaces: boolean;
  /** The file also has the ClusterVersion, so it is the main dump and not an extra for one namespace or node. */
  isMain: boolean;
}

const isNamespaced = (kind: Kind): boolean => kind !== 'Alert' && API_RESOURCES[kind].namespaced;

/** Whether the file covers the query's namespace. An empty list covers one only if its path names it. */
const covers = ({ part, namespaces, hasAllNamespaces }: Holder, { namespace }: Query): boolean =>
  namespace === undefined ||
  hasAllNamespaces ||
  namespaces.has(namespace) ||
  (part.place !== undefined && namespaces.size === 0);

const hasPodOn = (node: string, pods: readonly Pod[]): boolean =>
  pods.some(({ spec }) => spec?.nodeName === node);

function isWhole({ part, items, hasAllNamespaces, isMain }: Holder, query: Query): boolean {
  if (isSelection(part, query)) return false;
  // ConfigMaps are mostly saved by name, so one of a namespace says nothing about the others.
  if (query.kind === 'ConfigMap' && !part.place && !items.some((item) => matchesQuery(query, item)))
    return false;
  if (!isNamespaced(query.kind) || query.namespace || hasAllNamespaces) return true;
  const node = query.fields?.['spec.nodeName'];
  return (
    node !== undefined && !part.place && ((isMain && hasPodOn(node, items)) || hasAllPodsOf(node, items))
  );
}

const COUNTED_BY_POOLS: readonly Kind[] = ['Node', 'MachineConfigPool'];

/** The whole dump has one object of the kind, in a file of its own: what `oc get KIND/NAME` writes. */
const isLoneObject = ([holder, other]: readonly Holder[]): boolean =>
  !other && !holder?.part.place && holder?.part.contents.copies.length === 1 && !holder.part.contents.hasList;

function savedIn(parts: readonly ReadPart[]): Saved {
  const cache = new Map<Kind, ClusterObject[]>();
  return (kind) => {
    const objects = cache.get(kind) ?? newestCopies(parts.flatMap((part) => copiesOf(kind, part)));
    cache.set(kind, objects);
    return objects as never[];
  };
}

const copiesOf = (kind: Kind, { contents }: ReadPart): Copy[] =>
  contents.copies.filter((copy) => copy.kind === kind);

const listsOf = (kind: Kind, part: ReadPart): ClusterObject[][] =>
  [...groupBy(copiesOf(kind, part), ({ list }) => list).values()].map((copies) =>
    copies.map(({ object }) => object),
  );

/**
 * Returns a function that answers queries for one kind from `parts`, with a state that says whether the
 * result is complete. `others` are the dump's main files, which are used to check that a list lacks nothing.
 */
export function createResolver(
  kind: Kind,
  parts: readonly ReadPart[],
  others: readonly ReadPart[],
): Resolver {
  const elsewhere = savedIn(others);
  const objects = savedIn(parts)(kind);
  const search = searchIn(objects);
  const holders = parts
    .map((part) => ({ part, items: copiesOf(kind, part).map(({ object }) => object) }))
    .filter(({ part, items }) => items.length > 0 || part.contents.listedKinds.has(kind))
    .map(({ part, items }): Holder => ({
      part,
      items,
      namespaces: new Set(items.map(({ metadata }) => metadata.namespace)),
      hasAllNamespaces:
        isNamespaced(kind) &&
        !part.place &&
        !part.contents.saved &&
        listsOf(kind, part).some((list) => hasAllNamespaces(kind, list, elsewhere)),
      isMain: copiesOf('ClusterVersion', part).length > 0,
    }));
  const isCounted = COUNTED_BY_POOLS.includes(kind) && elsewhere('MachineConfigPool').length > 0;
  const isShort = lacksSome(kind, objects, elsewhere) || (!isCounted && isLoneObject(holders));
  const damagedParts = parts.filter(({ contents }) => contents.damagedKinds.has(kind));
  const snapshots = parts.flatMap(({ contents }) => contents.saved ?? []);

  return (query) => {
    const items = search(query);
    const { name } = query;
    const covering = holders.filter((holder) => covers(holder, query) && mayMatch(holder.part, query));

    // If the tab could not read this when it saved the snapshot, keep that state, unless another file has the data.
    const saved = savedState(query, snapshots);
    const isReadable = saved === 'ready' || saved === 'partial';
    const isSupplied =
      covering.some(({ part }) => !part.contents.saved) && (name === undefined || items.length > 0);
    if (saved && !isReadable && !isSupplied) return { state: saved, items: [] };

    if (name !== undefined && items.length > 0) return { state: 'ready', items };
    if (damagedParts.some((part) => mayMatch(part, query))) return { state: 'partial', items };
    // A snapshot holds only what the tab asked for, so an object that is not in it may still exist in the cluster.
    const whenMissing = snapshots.length > 0 && saved !== 'ready' ? 'partial' : 'absent';
    if (name !== undefined) return { state: whenMissing, items };
    if (saved === 'ready') return { state: saved, items };
    if (covering.length === 0) return { state: whenMissing, items };
    return {
      state: !isShort && covering.some((holder) => isWhole(holder, query)) ? 'ready' : 'partial',
      items,
    };
  };
}
